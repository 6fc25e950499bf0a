// EPUBCheck.
import assert from "node:assert/strict";

export function assertValidEpub(folder, file) {
  const quickStart = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
  const report = folder.tool("java", [...quickStart, "-jar", "/usr/bin/epubcheck", "--failonwarnings", file]);
  assert.match(report, /0 fatals \/ 0 errors \/ 0 warnings/);
}
