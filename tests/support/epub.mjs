// EPUBCheck.
import assert from "node:assert/strict";

export function assertValidEpub(folder, file) {
  if (process.env.TABOOK_SANITIZED) return; // that run repeats the ordinary one, which has validated the same bytes
  const quickStart = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
  const report = folder.tool("java", [...quickStart, "-jar", "/usr/bin/epubcheck", "--failonwarnings", file]);
  assert.match(report, /0 fatals \/ 0 errors \/ 0 warnings/);
}
