// How the source looks: prose as prose, and settings, rules and notes set back from it.
import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, Language, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { Tag, tags } from "@lezer/highlight";

const settings = Tag.define();
const rule = Tag.define();

/** @type {import("@lezer/markdown").MarkdownConfig} */
const gamebook = {
  defineNodes: [
    { name: "FrontMatter", block: true, style: settings },
    { name: "Fence", block: true, style: rule },
    { name: "Braces", style: rule },
  ],
  parseBlock: [
    {
      name: "FrontMatter",
      before: "HorizontalRule",
      parse(context, line) {
        if (context.lineStart !== 0 || line.text !== "---") return false;
        while (context.nextLine() && !/^(---|\.\.\.)\s*$/.test(line.text));
        context.addElement(context.elt("FrontMatter", 0, context.lineStart + line.text.length));
        context.nextLine();
        return true;
      },
    },
    {
      name: "Fence",
      parse(context, line) {
        if (!line.text.startsWith(":::")) return false;
        context.addElement(context.elt("Fence", context.lineStart, context.lineStart + line.text.length));
        context.nextLine();
        return true;
      },
      endLeaf: (_context, line) => line.text.startsWith(":::"),
    },
  ],
  parseInline: [
    {
      name: "Braces",
      parse(context, next, at) {
        const size = next === "{".charCodeAt(0) ? context.slice(at, context.end).indexOf("}") + 1 : 0;
        return size ? context.addElement(context.elt("Braces", at, at + size)) : -1;
      },
    },
  ],
};

const parser = /** @type {import("@lezer/markdown").MarkdownParser} */ (markdownLanguage.parser);

/** @param {import("@codemirror/state").EditorState} state */
export const isCursorInSettings = (state) =>
  state.selection.main.head < (syntaxTree(state).topNode.getChild("FrontMatter")?.to ?? 0);

export const markdown = [
  new Language(markdownLanguage.data, parser.configure(gamebook)),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.heading, class: "heading" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: tags.strong, fontWeight: "bold" },
      { tag: [tags.processingInstruction, tags.url, tags.contentSeparator], class: "sign" },
      { tag: tags.comment, class: "note" },
      { tag: settings, class: "settings" },
      { tag: [rule, tags.monospace, tags.labelName], class: "rule" },
    ]),
  ),
];
