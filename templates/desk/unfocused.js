// In the editor's frame, a page that has just been reloaded must not take the keyboard from an author who is typing.
{
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (/** @type {FocusOptions | undefined} */ options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
