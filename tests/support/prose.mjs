// Filler text for made-up books. It is these few sentences in seeded orders, so editing a sample changes no test.
const parts = {
  who: `the ferryman|a grey heron|the old surveyor|her youngest apprentice|nobody in the village|the toll keeper|a stranger
    with a bandaged hand|the miller's daughter|one of the carters|your companion|the night watchman|a travelling bookbinder`,
  does: `watches|has forgotten|points towards|is mending|remembers|walks slowly round|will not speak of|hurries past|
    measures|is examining|disapproves of|has discovered|apologises for|has painted|leans against|is looking for|quietly considers|unlocks|carries off|describes`,
  what: `the broken gate|an empty rowing boat|the orchard wall|a bundle of letters|the observatory|a row of beehives|the
    lower meadow|an unfamiliar constellation|the winter stores|a narrow staircase|the harbour light|some weathered
    scaffolding|the map|a wheel of cheese|the disused quarry|an extraordinary hat`,
  when: `before the rain begins|while the bells are ringing|as if it were any other morning|without a word|for the third
    time today|though the light is failing|and then thinks better of it|with considerable difficulty|until the tide
    turns|in spite of everything|at last|because there is nothing else to do|according to the instructions|every afternoon|without permission|immediately afterwards`,
};
const choices = Object.values(parts).map((part) => part.split("|").map((each) => each.trim().replace(/\s+/g, " ")));

/** So many words of sentences. `below` gives whole numbers under a bound. */
export function prose(below, count) {
  const words = [];
  while (words.length < count) {
    const sentence = choices
      .slice(0, 3 + below(2))
      .map((list) => list[below(list.length)])
      .join(" ");
    words.push(...`${sentence[0].toUpperCase()}${sentence.slice(1)}.`.split(" "));
  }
  return words.slice(0, count).join(" ");
}
