// Making elements. Strings only ever become text, never markup.

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Traits
 *   Attributes, and listeners under names such as `onclick`.
 */

/**
 * @template {Element} E
 * @param {E} element @param {Traits} traits @param {Child[]} children
 */
function dress(element, traits, children) {
  for (const [name, value] of Object.entries(traits)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Traits} traits @param {Child[]} children
 */
export function html(tag, traits = {}, ...children) {
  return dress(document.createElement(tag), traits, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Traits} traits @param {Child[]} children
 */
export function svg(tag, traits = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), traits, children);
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/** Leaves unchanged text alone, so that a selection in it lasts.
 * @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** An element of `index.html`. @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Has screen readers say `sentence`. @param {string} sentence */
export function announce(sentence) {
  const log = find("#announcer");
  log.append(html("p", {}, sentence));
  if (log.childElementCount > 4) log.firstElementChild?.remove();
}

/**
 * Notes where the keyboard's focus is on the screen. The function returned puts it back if a redraw
 * has dropped it: on the control in the same place, or else on the heading.
 */
export function holdFocus() {
  const stops = () =>
    /** @type {HTMLElement[]} */ ([
      ...document.querySelectorAll(
        "main :is(button, input, select, [tabindex]):not([tabindex='-1'])",
      ),
    ]);
  const kind = (/** @type {Element | null} */ it) =>
    `${find("main").firstElementChild?.className} ${it?.tagName} ${it?.parentElement?.className}`;
  const [before, index] = [
    kind(document.activeElement),
    stops().findIndex((it) => it === document.activeElement),
  ];
  return () => {
    for (const stop of [
      stops().find((it, at) => at === index && kind(it) === before),
      find("h1"),
    ]) {
      if (document.activeElement === document.body) stop?.focus({ preventScroll: true });
    }
  };
}
