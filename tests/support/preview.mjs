// Runs `tabook serve` on a free port of the loopback address.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { program } from "./tabook.mjs";

export async function preview(folder, args, command = program) {
  const child = spawn(command, ["serve", ...args], { cwd: folder.path, stdio: ["ignore", "pipe", "ignore"] });
  const [said] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const [url, port] = String(said).match(/http:\/\/127\.0\.0\.1:(\d+)\//);
  return { url, port: Number(port), said: String(said), stop: () => child.kill() };
}
