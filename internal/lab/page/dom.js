// Building elements. Strings only ever become text.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.querySelector(`#${id}`);
  if (!element || (kind && !(element instanceof kind))) throw new Error(`the page has no such #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
  return element;
}

/**
 * Sets a list's options and choice. It keeps options that are already right, which leaves an open list open.
 * @param {HTMLSelectElement} select
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 */
export function offer(select, options, chosen) {
  const same = select.length === options.length && options.every(([value, text], k) => select.options[k].value === String(value) && select.options[k].textContent === text);
  if (!same) fill(select, ...options.map(([value, text]) => html("option", { value }, text)));
  select.value = String(chosen);
}

/**
 * Shows a value in a field, unless the user is in the middle of typing another.
 * @param {HTMLInputElement} input
 * @param {string | number} value
 */
export function setValue(input, value) {
  if (input === document.activeElement && input.defaultValue === String(value)) return;
  input.value = input.defaultValue = String(value);
  input.setCustomValidity("");
}

/**
 * Hands on what is typed into a field. If accept returns words, they say why it was refused.
 * @param {HTMLInputElement} input
 * @param {(text: string) => string | void | Promise<string | void>} accept
 */
export function onEntry(input, accept) {
  input.oninput = () => input.setCustomValidity("");
  input.onchange = async () => {
    input.setCustomValidity((await accept(input.value)) ?? "");
    input.reportValidity();
  };
}
