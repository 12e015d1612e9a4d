type Child = Node | string;

/** Strings become text, never markup, so names from a user's file are safe here. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'innerHTML' | 'outerHTML'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function byId(id: string): HTMLElement {
  return document.getElementById(id)!;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element('button', { type: 'button', onclick }, label);
}

export function row(cells: readonly Child[], className = '', tag: 'td' | 'th' = 'td'): HTMLElement {
  return element('tr', { className }, ...cells.map((cell) => element(tag, {}, cell)));
}

export function table(headings: readonly string[], rows: readonly HTMLElement[]): HTMLElement {
  return element('table', {}, row(headings, '', 'th'), ...rows);
}

/** A label with its colour from a graph. */
export function legend(colour: string, label: string): HTMLElement {
  const swatch = element('span', { className: 'swatch' });
  swatch.style.background = colour;
  return element('span', {}, swatch, label);
}

export function downloadJson(name: string, data: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: 'application/json' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}
