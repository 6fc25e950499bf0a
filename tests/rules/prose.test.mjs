// Rules that are only prose: `check` warns of them, and `--fix` writes those whose meaning is sure.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, languages, textOf } from "../support/tabook.mjs";

const english = { skill: "SKILL", stamina: "STAMINA", luck: "LUCK", gold: "[gold piece, gold pieces]" };

/** A book with one section for each text. They lead to `a` and `b`. */
function bookOf(texts, { lang = "en", names = english, key = "the iron key" } = {}) {
  return `---
lang: ${lang}
sheet:
  scores:
    skill: {name: ${names.skill}, start: 1d6 + 6}
    stamina: {name: ${names.stamina}, start: 20, max: start, zero: dead}
    luck: {name: ${names.luck}, start: 9}
    gold: {name: ${names.gold}, start: 5}
  items:
    key: {name: ${key}, start: true}
    lamp: the lamp
  codewords: [ash]
  rules:
    try_luck: {do: "let lucky = 2d6 <= luck; lose 1 luck"}
    dare: {say: Risk the dark., do: "let safe = 1d6 < skill"}
  fight:
    foe: {skill: ${names.skill}, stamina: ${names.stamina}}
    round:
      - let lead = 2d6 + skill - (2d6 + foe.skill)
      - if lead > 0 and target; lose 2 foe.stamina
      - if lead < 0; lose 2 stamina
---

${texts.map((text, index) => `# case${index}\n\n${text}\n\n`).join("")}# a {.victory}

# b {.ending}

# dead {.death}
`;
}

const bodiesOf = (source) => source.split(/^# (?:case\d+|a )\S*.*\n/m).slice(1, -1);

/** Each text after `check --fix`, and whether a warning stood in it before and after. */
function fixed(texts, options) {
  const folder = new Folder({ "book.md": bookOf(texts, options) });
  const warned = () => {
    const lines = folder.read("book.md").split("\n");
    const report = folder.report("check", "book.md");
    assert.equal(report.status, 0, JSON.stringify(report.diagnostics.filter((each) => each.severity === "error")));
    const sectionAt = (line) => lines.slice(0, line).findLast((each) => each.startsWith("# "));
    const found = report.diagnostics.filter((each) => each.code === "prose-rule");
    return new Set(found.map((each) => Number(/\d+/.exec(sectionAt(each.line)))));
  };
  const before = warned();
  folder.run(["check", "--fix", "book.md"]);
  const after = warned();
  return bodiesOf(folder.read("book.md")).map((text, index) => ({
    text: text.trim(),
    before: before.has(index),
    after: after.has(index),
  }));
}

/** The author's words, from a text in which the fixes have been made. */
const typed = (text) =>
  text.replace(/\[([ab])\]\{[^}]*\}/g, "[$1]").replace(/\[((?:[^[\]]|\[\w+\]\{\.\w+\})+)\]\{[^.][^}]*\}/g, "$1");

function assertFixes(wanted, options) {
  const results = fixed(wanted.map(typed), options);
  assert.deepEqual(
    results,
    wanted.map((text) => ({ text, before: true, after: false })),
  );
}

function assertUnchanged(texts, { warned }) {
  assert.deepEqual(
    fixed(texts),
    texts.map((text) => ({ text, before: warned, after: warned })),
  );
}

const sure = [
  "[Lose 1 SKlLL point]{lose 1 skill}. Turn to [a].",
  "[Roll one die]{roll 1d6} and [deduct from your STAMINA the result]{lose roll stamina}. Turn to [a].",
  "It bites. [Lose 2 STAMINA points]{lose 2 stamina}. Turn to [a].",
  "You fall ([deduct three points from your Stamina]{lose 3 stamina}). If you are still alive, turn to [a].",
  "[Reduce your SKILL by 1]{lose 1 skill}, and turn to [a].",
  "[Lose 1 SKILL point]{lose 1 skill} and [1d6 STAMINA]{lose 1d6 stamina}. Turn to [a].",
  "[Add *1* to your **LUCK**]{gain 1 luck}. Turn to [a].",
  "[Lose 2 [Stamina]{.smallcaps}]{lose 2 stamina}. Turn to [a].",
  "You may [restore 4 STAMINA points]{may; gain 4 stamina}. Turn to [a].",
  "[Restore your STAMINA]{set stamina = stamina.start} to its initial level. Turn to [a].",
  "You find a purse with [6 gold pieces]{gain 6 gold} and the [lamp]{gain lamp}. Turn to [a].",
  "[Note the codeword ASH]{gain ash}. Turn to [a].",
  "[Test your Luck]{try_luck}. If you are Lucky, turn to [a]{if lucky}. If you are Unlucky, turn to [b]{if not lucky}.",
  "[Risk the dark]{dare}. If you succeed, turn to [a]{if safe}; otherwise turn to [b]{if not safe}.",
  "[Test your Luck]{try_luck}. If you are lucky, turn to [a]{if lucky}. If not, lose 2 STAMINA and turn to [b]{if not lucky; lose 2 stamina}.",
  "[Test your Luck]{try_luck}. If you are unlucky, turn to [b]{must; if not lucky}. The way is clear. Turn to [a].",
  "[Test your Luck]{try_luck}. If you are unlucky, you slip. [Lose 2 STAMINA]{if not lucky; lose 2 stamina}. If you are lucky, you find nothing else. Turn to [a].",
  "[Test your Luck]{try_luck}. If you are lucky, turn to [a]{must; if lucky}. If you are unlucky, you fall, and [you die]{if not lucky; go dead}.",
  "[Roll one die]{roll 1d6}. On a 1, 3 or 5, turn to [a]{if roll = 1 or roll = 3 or roll = 5}. Otherwise turn to [b]{if not (roll = 1 or roll = 3 or roll = 5)}.",
  "[Roll a die]{roll 1d6}. If you roll 1–4, turn to [a]{if roll in 1..4}. If you roll 5 or more, turn to [b]{if roll >= 5}.",
  "[Roll two dice and add 2]{roll 2d6 + 2}. If the total is the same as or less than your SKILL, turn to [a]{if roll <= skill}. If it is higher, turn to [b]{if roll > skill}.",
  "[Roll two dice]{roll 2d6}. If your SKILL is higher than the result, turn to [a]{if roll < skill}. If not, turn to [b]{if not (roll < skill)}.",
  "[Roll one die]{roll 1d6} and [lose that many STAMINA points]{lose roll stamina}. Turn to [a].",
  "If you have the iron key, turn to [a]{if key}. If you do not, turn to [b]{if not key}.",
  "Do you have the key? If so, turn to [a]{if key}. If not, turn to [b]{if not key}.",
  "Turn to [a]{if key} if you have the iron key. Or wait, and turn to [b].",
  "If you have the iron key and wish to use it, turn to [a]{if key}. Otherwise turn to [b].",
  "If your STAMINA is 6 or less, turn to [b]{if stamina <= 6}. If you want to rest, turn to [a].",
  "If you want to pay 3 gold pieces, turn to [a]{pay 3 gold}. If you would rather swim, lose 1 STAMINA and turn to [b]{lose 1 stamina}.",
];

test("a sure fix puts a rule round the author's words, or after their link", () => assertFixes(sure));

test("what is told and then entered on the sheet happens once", () => {
  assertFixes([
    "You [find 6 gold pieces]{gain 6 gold}. Add 6 gold pieces to your Adventure Sheet. Turn to [a].",
    "You [find 5 gold pieces]{gain 5 gold} (add the 5 gold pieces to your Adventure Sheet). Turn to [a].",
    "She [gives you a lamp]{gain lamp}. It is still warm. Take the lamp. Turn to [a].",
    "You [find 2 gold pieces]{gain 2 gold}, and then you [lose 2 gold pieces]{lose 2 gold}. Turn to [a].",
    "[Lose 2 STAMINA]{lose 2 stamina}. It bites again. [Lose 3 STAMINA]{lose 3 stamina}. Turn to [a].",
    "[Lose 2 STAMINA]{lose 2 stamina}. [Test your Luck]{try_luck}. If you are unlucky, [lose 2 STAMINA]{if not lucky; lose 2 stamina}. Turn to [a].",
  ]);
  const written = [
    "You [find 6 gold pieces]{gain 6 gold}. Add 6 gold pieces to your Adventure Sheet. Turn to [a].",
    "You find 6 gold pieces. [Add 6 gold pieces]{gain 6 gold} to your Adventure Sheet. Turn to [a].",
  ];
  assertUnchanged(written, { warned: false });
});

test("the same change twice in a row gets one rule, and the author is asked about the other", () => {
  const wanted = [
    "The dart [costs you 2 STAMINA points]{lose 2 stamina}. Deduct 2 STAMINA points. Turn to [a].",
    "[Lose 1d6 STAMINA]{lose 1d6 stamina}. It bites again. Lose 1d6 STAMINA. Turn to [a].",
    "[Add 1 gold piece]{gain 1 gold} to your sheet. There is more! Add 1 gold piece to your sheet. Turn to [a].",
    "[Test your Luck]{try_luck}. If you are unlucky, it [costs you 2 STAMINA]{if not lucky; lose 2 stamina}. Deduct 2 STAMINA. Turn to [a].",
  ];
  assert.deepEqual(
    fixed(wanted.map(typed)),
    wanted.map((text) => ({ text, before: true, after: true })),
  );
});

test("the printed text is the same after the fixes", () => {
  const printed = (texts) => {
    const folder = new Folder({ "book.md": bookOf(texts) });
    folder.build("-o", "book.html", "book.md");
    const text = textOf(folder.read("book.html"));
    return text.slice(text.indexOf("It bites"));
  };
  assert.equal(printed(sure), printed(sure.map(typed)));
});

test("what may mean something else is warned of, and left as it is", () => {
  const doubtful = [
    "Lose 2 STAMINA for each arrow. Turn to [a].",
    "Reduce your SKILL by 1 until you find a sword. Turn to [a].",
    "Reduce your SKILL by 1 for the next fight only. Turn to [a].",
    "Cross the iron key off your Adventure Sheet. Turn to [a].",
    "The potion will restore 4 STAMINA points. Turn to [a].",
    "The troll must lose 2 STAMINA points. Turn to [a].",
    "If you drank the wine, you feel ill. Lose 2 STAMINA. Turn to [a].",
    "Lose 2 STAMINA if you have no shield, and turn to [a].",
    "Lose either 1 SKILL or 1 LUCK. Turn to [a].",
    "Lose half your STAMINA. Turn to [a].",
    "Turn to [a] or to [b]. Lose 2 STAMINA first.",
    "If you want to go, turn to [a]. If you prefer to stay, turn to [b].\n\nLose 2 STAMINA.",
    "Lose 1 STAMINA\\\nfor each arrow. Turn to [a].",
    "Roll one die to see which you meet.\n\nRAT SKILL 5 STAMINA 4\\\nBAT SKILL 6 STAMINA 2\n\nIf you win, turn to [a].",
    "You find a ring worth 6 gold pieces. Turn to [a].",
    "If you want to steal it, Test your Luck. If you are lucky, turn to [a]. If not, turn to [b].",
    "Test your Luck twice. If you are lucky, turn to [a]. If not, turn to [b].",
    "Test your Luck. If you are lucky, turn to [a]. If you are unlucky, turn to [b]. If you prefer not to, turn to [b].",
    "Test your Stamina. If you succeed, turn to [a]. If you fail, turn to [b].",
    "Roll one die. Add 2 if you are tired. If you roll 1-3, turn to [a]. If you roll 4-8, turn to [b].",
    "Roll two dice. If you roll a double, turn to [a]. If not, turn to [b].",
    "If you have the lamp, turn to [a]. If not, turn to [b].", // which no rule gives
    "If you have the iron key, [unlock it](#a). Or [leave](#b).", // where the rule would be printed
    "If you have the other key, turn to [a]. If not, turn to [b].",
    "GHOUL SKILL 8 STAMINA 7\n\nIf it wounds you four times, turn to [b]. If you win, turn to [a].",
    "TREE SKILL 8 STAMINA 7\n\nIf you brought oil, burn it and turn to [b]. If you win, turn to [a].",
    "Three rats come at you, one at a time.\n\nRAT SKILL 5 STAMINA 4\n\nIf you win, turn to [a].",
    "Its bite costs you 3 STAMINA.\n\n::: fight\n[Rat]{skill=5 stamina=4}\n:::\n\nTurn to [a].",
    "GHOUL SKILL 8 STAMINA 7 FEAR 3\n\nIf you win, turn to [a].",
    "Turn to the number that you noted.",
    "If you want to pay 2 gold pieces, deduct 2 gold pieces from your sheet and turn to [a]. If not, turn to [b].",
  ];
  assertUnchanged(doubtful, { warned: true });
});

test("a table of prices is sent to the market", () => {
  const folder = new Folder({ "book.md": bookOf(["| Ware | Tag |\n|-|-|\n| Rope | 3 gold pieces |\n\nTurn to [a]."]) });
  const { diagnostics } = folder.report("check", "book.md");
  assert.match(diagnostics.find(({ code }) => code === "prose-rule").hint, /::: market/);
});

test("nothing is said of mere story, of what is marked so, or of words whose rule stands elsewhere", () => {
  const sound = [
    "With great skill and no little luck, you take 2 gold rings. Turn to [a].",
    "“That will be 5 gold pieces,” he jokes. “Try your luck elsewhere.” Turn to [a].",
    "[Last year you had to pay 90 gold pieces.]{.prose} Turn to [a].",
    "::: prose\nLose 2 STAMINA, says the sign, and turn to [a].\n:::",
    "Lose 2 STAMINA points. []{lose 2 stamina} Turn to [a].",
    "It costs 3 gold pieces. [Pay](#a){pay 3 gold}, or [leave](#b).",
    "[Try your luck]{try_luck}. If you are lucky, turn to [a]{if lucky}. If not, lose 1 SKILL and turn to [b]{else; lose 1 skill}.",
    "::: {if key}\nIf you have the iron key, turn to [a].\n:::\n\nOr turn to [b].",
    "::: only-print\nRoll two dice, and lose that many STAMINA.\n:::\n\nTurn to [a].",
  ];
  assertUnchanged(sound, { warned: false });
});

test("a stat block becomes a fight, however it is laid out", () => {
  const fight = (foes, fence = "fight") => `::: ${fence}\n${foes}\n:::`;
  const rat = fight("[Cave Rat]{skill=5 stamina=4}");
  const rats = "[First RAT]{skill=5 stamina=4}\n[Second RAT]{skill=6 stamina=3}";
  const won = "If you win, turn to [a].";
  const cases = new Map([
    [`Cave Rat   SKILL 5   STAMINA 4\n\n${won}`, `${rat}\n\n${won}`],
    [`**Cave Rat**: Skill: 5, Stamina: 4.\n\n${won}`, `${rat}\n\n${won}`],
    [`> Cave Rat\\\n> STAMINA 4 SKILL 5\n\n${won}`, `${rat}\n\n${won}`],
    [`It leaps. Cave Rat (SKILL 5, STAMINA 4) ${won}`, `It leaps.\n\n${rat}\n\n${won}`],
    [`First RAT SKILL 5 STAMINA 4\\\nSecond RAT SKILL 6 STAMINA 3\n\n${won}`, `${fight(rats)}\n\n${won}`],
    [
      `| Foe | SKILL | STAMINA |\n|-|-|-|\n| First RAT | 5 | 4 |\n| Second RAT | 6 | 3 |\n\n${won}`,
      `${fight(rats)}\n\n${won}`,
    ],
    [
      `Fight them at the same\\\ntime.\n\nSKILL STAMINA\n\nFirst RAT 5 4\n\nSecond RAT 6 3\n\n${won}`,
      `Fight them at the same\\\ntime.\n\n${fight(rats, "{.fight .together}")}\n\n${won}`,
    ],
    [
      `Cave Rat SKILL 5 STAMINA 4\n\n${won} After 3 rounds you may escape: turn to [b].`,
      `${fight("[Cave Rat]{skill=5 stamina=4}\n\nAfter 3 rounds you may escape: turn to [b]{if round > 3}.")}\n\n${won}`,
    ],
  ]);
  assert.deepEqual(
    fixed([...cases.keys()]),
    [...cases.values()].map((text) => ({ text, before: true, after: false })),
  );
});

test("a death and a victory are marked, and a noted number leads back", () => {
  const folder = new Folder({
    "book.md": bookOf([
      "Make a note of this paragraph, and turn to [case1].",
      "Turn to the number that you noted.",
      "The roof falls. Your adventure ends here.",
      "Congratulations!",
    ]).replaceAll("\n", "\r\n"),
  });
  folder.run(["check", "--fix", "book.md"]);
  const source = folder.read("book.md");
  assert.doesNotMatch(source, /[^\r]\n/);
  assert.match(source, /\]\{note case0\}.*\]\{return\}.*# case2 \{\.death\}.*# case3 \{\.victory\}/s);
});

/** In each language: the sheet's names, and a loss, a test, a roll, a condition, a foe and a death. */
const tongues = {
  en: [
    "SKILL STAMINA LUCK",
    "the key",
    "[Lose 2 STAMINA]{L}.",
    "[Test your Luck]{T}. If you are lucky, turn to [a]{Y}. If you are unlucky, turn to [b]{N}.",
    "[Roll one die]{R}. If you roll 1 to 3, turn to [a]{1}. If you roll 4 to 6, turn to [b]{4}.",
    "If you have the key, turn to [a]{K}.",
    "You are dead.",
  ],
  cs: [
    "UMĚNÍ VÝDRŽ ŠTĚSTÍ",
    "klíč",
    "[Odečti si 2 body VÝDRŽE]{L}.",
    "[Zkus své štěstí]{T}. Pokud máš štěstí, otoč na [a]{Y}. Pokud máš smůlu, otoč na [b]{N}.",
    "[Hoď jednou kostkou]{R}. Pokud padne 1 až 3, otoč na [a]{1}. Pokud padne 4 až 6, otoč na [b]{4}.",
    "Pokud máš klíč, otoč na [a]{K}.",
    "Tvé dobrodružství zde končí.",
  ],
  de: [
    "GEWANDTHEIT STÄRKE GLÜCK",
    "der Schlüssel",
    "Du [verlierst 2 Stärkepunkte]{L}.",
    "[Versuche dein Glück]{T}. Wenn du Glück hast, lies weiter bei [a]{Y}. Hast du Pech, lies weiter bei [b]{N}.",
    "[Wirf einen Würfel]{R}. Bei 1 bis 3 lies weiter bei [a]{1}. Bei 4 bis 6 lies weiter bei [b]{4}.",
    "Wenn du den Schlüssel hast, lies weiter bei [a]{K}.",
    "Dein Abenteuer endet hier.",
  ],
  es: [
    "DESTREZA RESISTENCIA SUERTE",
    "la llave",
    "[Pierdes 2 puntos de RESISTENCIA]{L}.",
    "[Prueba tu Suerte]{T}. Si tienes suerte, pasa al [a]{Y}. Si no tienes suerte, pasa al [b]{N}.",
    "[Tira un dado]{R}. Si sacas de 1 a 3, pasa al [a]{1}. Si sacas de 4 a 6, pasa al [b]{4}.",
    "Si tienes la llave, pasa al [a]{K}.",
    "Tu aventura termina aquí.",
  ],
  fr: [
    "HABILETÉ ENDURANCE CHANCE",
    "la clé",
    "Le sol s'ouvre. Vous [perdez 2 points d'ENDURANCE]{L}.",
    "[Tentez votre Chance]{T}. Si vous êtes Chanceux, rendez-vous au [a]{Y}. Si vous êtes Malchanceux, rendez-vous au [b]{N}.",
    "[Lancez un dé]{R}. Si vous obtenez de 1 à 3, rendez-vous au [a]{1}. Si vous obtenez de 4 à 6, rendez-vous au [b]{4}.",
    "Si vous possédez la clé, rendez-vous au [a]{K}.",
    "Votre aventure se termine ici.",
  ],
  it: [
    "ABILITÀ RESISTENZA FORTUNA",
    "la chiave",
    "[Perdi 2 punti di RESISTENZA]{L}.",
    "[Tenta la Fortuna]{T}. Se sei fortunato, vai al [a]{Y}. Se sei sfortunato, vai al [b]{N}.",
    "[Tira un dado]{R}. Se ottieni da 1 a 3, vai al [a]{1}. Se ottieni da 4 a 6, vai al [b]{4}.",
    "Se hai la chiave, vai al [a]{K}.",
    "La tua avventura finisce qui.",
  ],
  pl: [
    "ZRĘCZNOŚĆ WYTRZYMAŁOŚĆ SZCZĘŚCIE",
    "klucz",
    "[Tracisz 2 punkty WYTRZYMAŁOŚCI]{L}.",
    "[Sprawdź swoje Szczęście]{T}. Jeśli masz szczęście, idź do [a]{Y}. Jeśli masz pecha, idź do [b]{N}.",
    "[Rzuć jedną kostką]{R}. Jeśli wypadnie od 1 do 3, idź do [a]{1}. Jeśli wypadnie od 4 do 6, idź do [b]{4}.",
    "Jeśli masz klucz, idź do [a]{K}.",
    "Twoja przygoda kończy się tutaj.",
  ],
  pt: [
    "HABILIDADE ENERGIA SORTE",
    "a chave",
    "[Perca 2 pontos de ENERGIA]{L}.",
    "[Teste sua Sorte]{T}. Se tiver sorte, vá para [a]{Y}. Se tiver azar, vá para [b]{N}.",
    "[Jogue um dado]{R}. Se tirar de 1 a 3, vá para [a]{1}. Se tirar de 4 a 6, vá para [b]{4}.",
    "Se você tiver a chave, vá para [a]{K}.",
    "Sua aventura termina aqui.",
  ],
  ru: [
    "МАСТЕРСТВО ВЫНОСЛИВОСТЬ УДАЧА",
    "ключ",
    "Вы [теряете 2 очка ВЫНОСЛИВОСТИ]{L}.",
    "[Проверьте свою удачу]{T}. Если вам повезло, перейдите на [a]{Y}. Если вам не повезло, перейдите на [b]{N}.",
    "[Бросьте один кубик]{R}. Если выпало от 1 до 3, перейдите на [a]{1}. Если выпало от 4 до 6, перейдите на [b]{4}.",
    "Если у вас есть ключ, перейдите на [a]{K}.",
    "Ваше приключение окончено.",
  ],
  sv: [
    "SKICKLIGHET UTHÅLLIGHET TUR",
    "nyckeln",
    "Du [förlorar 2 poäng UTHÅLLIGHET]{L}.",
    "[Pröva din tur]{T}. Om du har tur, gå till [a]{Y}. Om du har otur, gå till [b]{N}.",
    "[Slå en tärning]{R}. Om du slår 1-3, gå till [a]{1}. Om du slår 4-6, gå till [b]{4}.",
    "Om du har nyckeln, gå till [a]{K}.",
    "Ditt äventyr slutar här.",
  ],
};
const steps = {
  L: "lose 2 stamina",
  T: "try_luck",
  Y: "if lucky",
  N: "if not lucky",
  R: "roll 1d6",
  1: "if roll in 1..3",
  4: "if roll in 4..6",
  K: "if key",
};

for (const lang of languages)
  test(`typed rules are understood in ${lang}`, () => {
    const [scores, key, ...texts] = tongues[lang];
    const [skill, stamina, luck] = scores.split(" ");
    const options = { lang, key, names: { ...english, skill, stamina, luck } };
    const wanted = texts.map((text) => text.replace(/\{(\w)\}/g, (_, letter) => `{${steps[letter]}}`));
    const results = fixed([...wanted.map(typed), `GOLEM ${skill} 7 ${stamina} 9`], options);
    assert.deepEqual(
      results,
      [...wanted, "::: fight\n[GOLEM]{skill=7 stamina=9}\n:::"].map((text) => ({ text, before: true, after: false })),
    );
  });

test("`solve` gives no certain win while rules are prose, with a sheet or without", () => {
  const story = "Roll one die, and lose 30 STAMINA points if it rains. Turn to [a].";
  for (const source of [bookOf([story]), `# start\n\n${story}\n\n# a {.victory}\n\nDry.\n`]) {
    const folder = new Folder({ "book.md": source });
    const [headline] = folder.build("solve", "book.md").split("\n\n");
    assert.match(headline, /still only prose.*not known yet/s);
    assert.doesNotMatch(headline, /100%/);
    assert.ok(JSON.parse(folder.build("solve", "-f", "json", "book.md"))["prose-rules"] > 0);
  }
});
