/** Keys go by their place on the keyboard, as `KeyboardEvent.code` names it. */
export class Keyboard {
  private readonly held = new Set<string>();
  private readonly presses = new EventTarget();

  constructor() {
    // The panel stops key events from bubbling, so they are caught on the way down.
    addEventListener('keydown', (event) => this.press(event), true);
    addEventListener('keyup', ({ code }) => this.held.delete(code), true);
    addEventListener('blur', () => this.held.clear());
    // A list that kept the focus would change its choice as the player walks.
    addEventListener('change', ({ target }) => {
      if (target instanceof HTMLSelectElement) target.blur();
    });
  }

  isHeld(...codes: string[]): boolean {
    return codes.some((code) => this.held.has(code));
  }

  /** 1, -1 or 0, by which of two sets of keys is held. */
  axis(positive: readonly string[], negative: readonly string[]): number {
    return Number(this.isHeld(...positive)) - Number(this.isHeld(...negative));
  }

  onPress(code: string, action: () => void, signal?: AbortSignal): void {
    this.presses.addEventListener(code, action, { signal });
  }

  private press(event: KeyboardEvent): void {
    const { target, code } = event;
    const typing =
      target instanceof Element && target.matches('input:not([type=checkbox]), select, dialog *');
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    this.held.add(code);
    if (!event.repeat) this.presses.dispatchEvent(new Event(code));
  }
}
