// The form in which answers are compared. filter/model/answer.cpp is its twin; they share test vectors.

/**
 * @param {string} answer
 * @param {boolean} exact
 */
export function normaliseAnswer(answer, exact) {
  if (exact) return answer.normalize("NFC").replace(/^\p{White_Space}+|\p{White_Space}+$/gu, "");
  const text = [
    ...answer
      .normalize("NFKC")
      .toLowerCase()
      .normalize("NFD")
      .replace(/[\p{Cf}\p{Variation_Selector}]/gu, "")
      .replace(/(^|[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{Z}\p{P}\p{Cc}])\p{M}+/gu, "$1")
      .replaceAll("ß", "ss")
      .replaceAll("ς", "σ")
      .replace(/[−–]/g, "-")
      .replaceAll("⁄", "/"),
  ];
  let out = "";
  text.forEach((c, at) => {
    const before = text[at - 1] ?? "";
    const digitFollows = /\p{Nd}/u.test(text[at + 1] ?? "");
    const meaningful =
      (c === "-" && !out && digitFollows) ||
      ((c === "." || c === "/") && /\p{Nd}/u.test(before) && digitFollows) ||
      (c === "#" && /\p{L}/u.test(before));
    if (meaningful || !/[\p{Z}\p{P}\p{Cc}]/u.test(c)) out += c;
  });
  return out.normalize("NFC");
}

/**
 * A compared form with plain letters for those that no accent makes.
 * @param {string} normal
 */
export function plainLetters(normal) {
  const [special, plain] = ["łøđðıħŧŋæœþ", "l o d d i h t n ae oe th".split(" ")];
  return [...normal].map((c) => plain[special.indexOf(c)] ?? c).join("");
}
