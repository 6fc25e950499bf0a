// Every word that a manuscript shows is in the book or in a warning, and none that it hides is published.
import assert from "node:assert/strict";
import test from "node:test";
import { docx, epub, field, imported, odt, paragraph as p, run } from "../support/manuscripts.mjs";

// Each form is given a fresh word. One among `shown` must reach readers, one among `warned` a warning.
const cell = (inner) => `<w:tc>${p(inner)}</w:tc>`;
const control = (inner) => `<w:sdt><w:sdtPr/><w:sdtContent>${inner}</w:sdtContent></w:sdt>`;
const box = (word) => `<wps:wsp><wps:txbx><w:txbxContent>${p(word)}</w:txbxContent></wps:txbx></wps:wsp>`;
const drawing = (inner, properties = "") =>
  p(
    `<w:r><w:drawing><wp:anchor><wp:docPr ${properties}/><a:graphic><a:graphicData>${inner}</a:graphicData></a:graphic></wp:anchor></w:drawing></w:r>`,
  );
const word = {
  plain: p,
  shown: [
    (w) => p(run(w, '<w:b/><w:vanish w:val="0"/>'), '<w:pStyle w:val="Aside"/>'),
    (w) => p(`<w:ins>${control(run(w, "<w:i/>"))}</w:ins>`),
    (w) => `<w:tbl>${control(`<w:tr>${control(cell(w))}</w:tr>`)}</w:tbl>`,
    (w) => `<w:customXml>${p(w)}</w:customXml>`,
    (w) => drawing(`<wpg:wgp>${box("first")}${box(w)}</wpg:wgp>`),
    (w) => p(`<w:r><w:pict><v:shape><v:textpath string="${w}"/></v:shape></w:pict></w:r>`),
    (w) =>
      p(
        `<w:r><mc:AlternateContent><mc:Choice Requires="x"><x:new/></mc:Choice><mc:Fallback><w:t>${w}</w:t></mc:Fallback></mc:AlternateContent></w:r>`,
      ),
    (w) => p(`<w:r><w:ruby><w:rt>${run(w)}</w:rt><w:rubyBase>${run("base")}</w:rubyBase></w:ruby></w:r>`),
    (w) => p(`<m:oMath><m:r><m:t>${w}</m:t></m:r></m:oMath>`),
    (w) => p(field("DOCPROPERTY Title", run(w))),
    (w) => p(field(`MACROBUTTON None ${w}`)),
    (w) => p(`<x:novel>${run(w)}</x:novel>`),
    (w) => `<x:novel>${p(w)}</x:novel>`,
    (w) => p(`<w:r><x:novel>${w}</x:novel></w:r>`),
    (w) => p(run("so", "<w:b/>") + run("unseen", "<w:vanish/>") + run(` ${w}`, "<w:b/>")),
  ],
  warned: [(w) => p(field(`EQ \\o(${w})`)), (w) => drawing(`<x:novel><a:p><a:r><a:t>${w}</a:t></a:r></a:p></x:novel>`)],
  hidden: [
    (w) => p(run(`${w} --&gt; ${w}`, "<w:vanish/>") + run("# so")),
    (w) => p(run(w, '<w:rStyle w:val="Hush"/>')),
    (w) => p(w, '<w:pStyle w:val="Child"/>'),
    (w) => p(run(w, '<w:color w:val="FFFFFF"/>')),
    (w) => p(`<w:del>${run(w)}</w:del><w:moveFrom>${run(w)}</w:moveFrom>`),
    (w) => p(field(`XE "${w}"`) + field(`SET answer ${w}`, run(w))),
    (w) => p(field("IF ", run("so")).replace("</w:instrText></w:r>", `$&${field("DOCPROPERTY Key", run(w))}`)),
    (w) => `<w:tbl><w:tr>${cell("so")}</w:tr><w:tr><w:trPr><w:hidden/></w:trPr>${cell(w)}</w:tr></w:tbl>`,
    (w) => drawing(box(w), 'hidden="1"'),
    (w) => drawing(box(w)).replace("<w:r>", "<w:r><w:rPr><w:vanish/></w:rPr>"),
  ],
  file: (body) =>
    docx(body, {
      parts: {
        styles:
          '<w:style w:styleId="Hush"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>' +
          '<w:style w:styleId="Child"><w:basedOn w:val="Aside"/></w:style>',
      },
    }),
};

const tp = (inner) => `<text:p>${inner}</text:p>`;
const writer = {
  plain: tp,
  shown: [
    (w) => `<text:section>${tp(`<text:span>${w}</text:span>`)}</text:section>`,
    (w) => tp(`<draw:g><draw:rect>${tp("first")}</draw:rect><draw:custom-shape>${tp(w)}</draw:custom-shape></draw:g>`),
    (w) => `<draw:frame><draw:text-box>${tp(w)}</draw:text-box></draw:frame>`,
    (w) =>
      tp(
        `so<text:note><text:note-citation>i</text:note-citation><text:note-body>${tp(w)}</text:note-body></text:note>`,
      ),
    (w) => tp(`<text:ruby><text:ruby-base>base</text:ruby-base><text:ruby-text>${w}</text:ruby-text></text:ruby>`),
    (w) => tp(`<text:hidden-text text:is-hidden="false">${w}</text:hidden-text>`),
    (w) =>
      `<table:table><table:table-row-group><table:table-row><table:table-cell>${tp(w)}</table:table-cell></table:table-row></table:table-row-group></table:table>`,
    (w) => tp(`<x:novel>${w}</x:novel>`),
    (w) => `<x:novel>${w}</x:novel>`,
  ],
  warned: [(w) => `<text:table-of-content><text:index-body>${tp(w)}</text:index-body></text:table-of-content>`],
  hidden: [
    (w) => tp(`so <text:span text:style-name="Hush">${w}</text:span>`),
    (w) => `<text:p text:style-name="Child">${w}</text:p>`,
    (w) => `<text:section text:display="none">${tp(w)}</text:section>`,
    (w) => `<text:section text:display="condition" text:condition="ooow:1">${tp(w)}</text:section>`,
    (w) => tp(`<text:hidden-paragraph text:is-hidden="true"/>${w}`),
    (w) => tp(`so <text:hidden-text text:is-hidden="true" text:string-value="${w}">${w}</text:hidden-text>`),
    (w) => tp(`so <text:variable-set text:display="none">${w}</text:variable-set>`),
    (w) =>
      tp(
        `<text:span text:style-name="Hush"><text:note><text:note-body>${tp(w)}</text:note-body></text:note></text:span>`,
      ),
    (w) => tp(`so<office:annotation>${tp(w)}</office:annotation>`),
    (w) =>
      `<text:tracked-changes><text:changed-region><text:deletion>${tp(w)}</text:deletion></text:changed-region></text:tracked-changes>`,
  ],
  file: (body) =>
    odt(
      body,
      '<style:style style:name="Hush" style:family="text"><style:text-properties text:display="none"/></style:style>' +
        '<style:style style:name="Aside" style:family="paragraph"><style:text-properties text:display="none"/></style:style>' +
        '<style:style style:name="Child" style:family="paragraph" style:parent-style-name="Aside"/>',
    ),
};

const css = `/* p { display: none } */ .hush, div.aside > p { display: none } #seen.hush, .hush.loud { display: inline }
  @media print { .loud { display: none } } @media screen { [data-key] { visibility: hidden !important } }`;
const web = {
  plain: (text) => `<p>${text}</p>`,
  shown: [
    (w) => `<p><span class="hush loud">${w}</span></p>`,
    (w) => `<div class="aside"><div><p>${w}</p></div></div>`,
    (w) => `<div>${w}<p>so</p></div>`,
    (w) => `<table>${w}<tr><td>so<td>far</table>`,
    (w) => `<dl><dt>so<dd>${w}</dl>`,
    (w) => `<details><summary>so</summary>${w}</details>`,
    (w) => `<pre>so\n  ${w}</pre>`,
    (w) => `<p>3 < 4 &amp; <font size=2><novel>${w}</novel></font></p>`,
    (w) => `<p><a href="javascript:go()">${w}</a> <noscript>so</noscript></p>`,
    (w) => `<p><input type="submit" value="${w}"></p>`,
  ],
  warned: [(w) => `<video src="a.mp4">${w}</video>`, (w) => `<svg><text>${w}</text></svg>`],
  hidden: [
    (w) => `<p>so <span class="hush">${w}</span></p>`,
    (w) => `<div class="aside"><p>${w}</p></div>`,
    (w) => `<p><font class="hush">so <font size="2">far</font> ${w}</font></p>`,
    (w) => `<p>so <i hidden>a \`</i> far <i hidden>${w} \`</i> now</p>`,
    (w) => `<p data-key style="visibility: visible">${w}</p>`,
    (w) => `<p hidden>${w}</p><p style="DISPLAY : none">${w}</p>`,
    (w) => `<table><tr><td>so<td>far<tr hidden><td>${w}</table>`,
    (w) => `<script>say("<p>${w}")</script><template><p>${w}</p></template><!-- ${w} -->`,
    (w) => `<p><input type="hidden" value="${w}"></p>`,
  ],
};

const markdown = {
  plain: (text) => `${text}\n\n`,
  shown: [
    (w) => `<center>${w}</center>\n\n`,
    (w) => `| so |\n|--|\n| ${w} |\n\n`,
    (w) => `<b title="hidden">${w}</b>\n\n`,
  ],
  warned: [(w) => `![${w}](gone.png)\n\n`],
  hidden: [
    (w) => `so <b hidden>${w}</b>\n\n`,
    (w) => `<div style="display: none">\n\n${w}\n\n</div>\n\n`,
    (w) => `<!-- ${w} -->\n\n`,
  ],
  file: (body) => body,
};

const kinds = {
  "old.docx": word,
  "old.odt": writer,
  "old.html": { ...web, file: (body) => `<style>${css}</style>${body}` },
  "old.epub": {
    ...web,
    file: (body) =>
      epub(
        { "a.xhtml": body },
        {
          head: '<link rel="stylesheet" href="a.css"/>',
          files: { "book/a.css": '@import url("b.css");', "book/b.css": css },
        },
      ),
  },
  "old.md": markdown,
};

for (const [name, kind] of Object.entries(kinds))
  test(`${name}: in any order and place, what shows arrives and what is hidden does not`, () => {
    for (let seed = 1; seed <= 3; seed++) {
      let state = seed;
      const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
      const fresh = () => `z${Array.from({ length: 8 }, () => "bcdfghjklm"[Math.floor(random() * 10)]).join("")}`;
      const pieces = ["shown", "warned", "hidden"]
        .flatMap((fate) => kind[fate].map((form) => ({ fate, form, word: fresh(), order: random() })))
        .sort((a, b) => a.order - b.order);
      const among = (part) => pieces.flatMap(({ form, word }, at) => (at % 4 === part ? [form(word)] : [])).join("");
      const section = (number) =>
        kind.plain(`${number}`) + among(number) + kind.plain(number < 3 ? `Now turn to ${number + 1}.` : "Home.");
      const book = imported({ [name]: kind.file(kind.plain("Read on.") + among(0) + [1, 2, 3].map(section).join("")) });
      const { text, said } = book;
      assert.deepEqual(book.links, ["1>2", "2>3"]);
      for (const { fate, form, word } of pieces)
        assert.ok(
          fate === "hidden" ? !text.includes(word) : (fate === "shown" ? text : said).includes(word),
          `${fate}: ${form(word)}`,
        );
      assert.doesNotMatch(text, /\*|<!--|-->/);
      if (kind !== markdown) assert.match(said, /does not know, <novel>/);
    }
  });
