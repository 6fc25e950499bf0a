// Text that comes several lines at a time, as from dictation or a text expander.
import { EditorView } from "@codemirror/view";

/**
 * Left to the browser, CodeMirror would read it back from the page, and could lose a line end far above it, where the
 * lines that are not drawn meet those that are.
 */
export const dictation = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data?.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});
