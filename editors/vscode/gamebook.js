/**
 * Whether Markdown has a setting, an ending or a riddle of tabook's, or several links to its own bare headings.
 * @param {string} text
 */
export function isGamebook(text) {
  const [, frontMatter = ""] = /^\uFEFF?---\r?\n(.*?)\n---/s.exec(text) ?? [];
  if (/^(sheet|secret|stride|translation-of|gamebook-[a-z]+):/m.test(frontMatter)) return true;
  if (/^#+ .*\{.*\.(victory|death|ending)\b|^```\s*riddle/m.test(text)) return true;
  const names = new Set([...text.matchAll(/^#+ +([\p{Ll}\p{N}_-]+)\s*$/gmu)].map(([, name]) => name));
  return [...text.matchAll(/\[([^\]\n]+)\](?![(:[])/g)].filter(([, name]) => names.has(name)).length >= 2;
}
