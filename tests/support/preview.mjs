// Runs `tabook serve` on a free port of the loopback address.
import { spawn } from "node:child_process";
import { program } from "./tabook.mjs";

export async function preview(folder, args, command = program) {
  const child = spawn(command, ["serve", ...args], { cwd: folder.path, stdio: ["ignore", "pipe", "ignore"] });
  let said = "";
  const [url, port] = await new Promise((resolve, reject) => {
    child.on("exit", (status) => reject(new Error(`tabook serve ended with ${status}: ${said}`)));
    child.stdout.on("data", (chunk) => {
      const address = (said += chunk).match(/http:\/\/127\.0\.0\.1:(\d+)\/(?=.*\n)/);
      if (address) resolve(address);
    });
  });
  return { url, port: Number(port), said, child, stop: () => child.kill() };
}
