#include "importers/typed/reading/signs.hpp"

#include "filter/base/text.hpp"

namespace tabook {
namespace {

// Each has the signs from 0x20 on, 32 to a line, with U+FFFD for none. Where Unicode has several that are much alike,
// it is the one that most fonts have.
constexpr std::u32string_view symbol_signs = U" !∀#∃%&∋()*+,−./0123456789:;<=>?"
                                             U"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
                                             U"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}~�"
                                             U"��������������������������������"
                                             U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"
                                             U"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
                                             U"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪�⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭�";
constexpr std::u32string_view wingdings_signs =
    U" ✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖰🖲🖳🖴🖫🖬✇"
    U"✍"
    U"✍✌👌👍👎☜☞☝☟🖐☺😐☹💣☠⚐⚑✈☼💧❄✝✞🕈✠✡☪☯ॐ☸♈♉"
    U"♊♋♌♍♎♏♐♑♒♓&&●❍■□□❑❒⬧⧫◆❖⬥⌧⍓⌘❀✿❝❞▯"
    U"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿❧❧❧❧❧❧❧❧·•"
    U"▪○○○◉◎❍▪☐▲✦★✶✴✹✵⌖⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘"
    U"🕙🕚🕛↲↳↰↱⬑⬏⬐⬎❦❦❦❦❦❦❦❦❦❦⌫⌦⮘➢⮙⮛⮈➲⮉⮋←"
    U"→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑�";
// Of this font, only the boxes, ticks and numbers are known.
constexpr std::u32string_view wingdings_2_signs = U" �������������������������������"
                                                  U"���������������✗✓☒☑☒☒�����������"
                                                  U"���������⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿�"
                                                  U"�����������������������•●○������"
                                                  U"�▪■☐����������������������������";
static_assert(symbol_signs.size() == 7 * 32 && wingdings_signs.size() == 7 * 32 && wingdings_2_signs.size() == 5 * 32);

} // namespace

bool is_sign_font(std::string_view font) {
    const std::string name = ascii_lower(font);
    return name == "symbol" || name.starts_with("wingdings") || name == "webdings" || contains(name, "dingbats");
}

char32_t sign_in_font(std::string_view font, char32_t code) {
    constexpr char32_t private_page = 0xF000; // where Word keeps such signs
    if (code >= private_page && code <= private_page + 0xFF) code -= private_page;
    if (code <= ' ' || code > 0xFF) return code;
    const std::string name = ascii_lower(font);
    const std::u32string_view signs = name == "symbol"        ? symbol_signs
                                      : name == "wingdings"   ? wingdings_signs
                                      : name == "wingdings 2" ? wingdings_2_signs
                                                              : U"";
    return code - ' ' < signs.size() && signs[code - ' '] != U'�' ? signs[code - ' '] : 0;
}

} // namespace tabook
