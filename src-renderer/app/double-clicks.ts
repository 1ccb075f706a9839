/** The control under the pointer, with what it says just now. */
function controlOf({ target }: MouseEvent): { element?: Element; label?: string } {
  const element =
    (target instanceof Element && target.closest('button, a, [role=option], [role=menuitem]')) || undefined;
  return { element, label: element?.getAttribute('aria-label') ?? element?.textContent };
}

/**
 * The first click of a double click can put another control under the pointer: End recording in place of Record, or a
 * dialog. The second is not meant for that. STOP acts on the press, so nothing here holds it back.
 */
export function dropStraySecondClicks(): void {
  let first: ReturnType<typeof controlOf> = {};
  const onClick = (event: MouseEvent): void => {
    const control = controlOf(event);
    if (event.detail <= 1) first = control;
    if (control.element === first.element && control.label === first.label) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('click', onClick, { capture: true });
}
