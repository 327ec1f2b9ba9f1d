// Describes elements, and updates the page in place so that focus and half-made clicks survive.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "text"]);
const MAX_INT32 = 2 ** 31 - 1; // the API's numbers go no further
const drawnAs = new WeakMap(); // an element's description when it was last updated

/** Describes an element. Strings among the children always become text, never markup. */
export function h(tag, attributes = {}, ...children) {
  if (Array.isArray(attributes.class))
    attributes.class = attributes.class.filter(Boolean).join(" ");
  return {
    tag,
    attributes,
    children: children.flat(Infinity).filter((child) => child || child === 0),
  };
}

/**
 * Makes the children of `parent` match their descriptions, keeping every node that can stay.
 * Event handlers are run through `act`.
 */
export function patch(parent, wanted, act) {
  let node = parent.firstChild;
  for (const description of wanted) {
    const fits =
      node && (description.tag ? drawnAs.get(node)?.tag === description.tag : node instanceof Text);
    if (!fits) {
      const created = create(description.tag);
      if (node) node.replaceWith(created);
      else parent.append(created);
      node = created;
    }
    if (description.tag) update(node, description, act);
    else if (node.data !== String(description)) node.data = description;
    node = node.nextSibling;
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function create(tag) {
  if (!tag) return new Text();
  if (SVG_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

function setAttribute(element, name, value, act) {
  if (name.startsWith("on")) element[name] = value ? (event) => act(() => value(event)) : null;
  else if (value === undefined || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

function update(element, description, act) {
  const { tag, attributes, children } = description;
  const old = drawnAs.get(element)?.attributes ?? {};
  drawnAs.set(element, description);
  for (const name in old) if (!(name in attributes)) setAttribute(element, name, undefined);
  for (const name in attributes) {
    if (attributes[name] !== old[name]) setAttribute(element, name, attributes[name], act);
  }
  patch(element, children, act);
  // Once a person has used a control, its attributes no longer decide what it shows.
  if (tag === "select") {
    const chosen = children.findIndex((option) => option.attributes.selected);
    if (element.selectedIndex !== chosen) element.selectedIndex = chosen;
  }
  if (tag !== "input" && tag !== "textarea") return;
  element.checked = Boolean(attributes.checked);
  const isEdited = element === document.activeElement && !attributes.readonly;
  const value = String(attributes.value ?? "");
  if (!isEdited && element.value !== value) element.value = value;
}

/** A button, disabled while it has no action. */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, disabled: !onclick, ...attributes }, label);
}

/** A labelled drop-down list of [value, text] choices. */
export function choice(label, choices, current, choose) {
  const onchange = (event) => choose(choices[event.target.selectedIndex][0]);
  const options = choices.map(([value, text]) =>
    h("option", { selected: value === current }, text),
  );
  const list = h("select", { onchange, "aria-label": label }, options);
  return h("label", { class: "field" }, h("span", {}, label), list);
}

export function checkbox(label, checked, choose) {
  const onchange = (event) => choose(event.target.checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/** What is not a digit is turned away with a word, and the number stays as it was. */
export function numberInput(label, value, choose) {
  const onbeforeinput = (event) => {
    const isNumber = /^\s*\d*\s*$/.test(event.data ?? "");
    event.target.setCustomValidity(isNumber ? "" : "Only digits go here.");
    if (isNumber) return;
    event.preventDefault();
    event.target.reportValidity();
  };
  const oninput = ({ target }) => {
    if (target.validity.badInput) return;
    choose(Math.max(-MAX_INT32, Math.min(MAX_INT32, Math.trunc(Number(target.value)))));
  };
  return h("input", { type: "number", min: 0, value, onbeforeinput, oninput, "aria-label": label });
}

export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), children);
}

/** A form, so that Enter in a field submits it. */
export function form(submit, attributes, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    return submit();
  };
  return h("form", { onsubmit, novalidate: true, ...attributes }, children);
}

export function submitButton(label, attributes = {}) {
  return h("button", { type: "submit", ...attributes }, label);
}

export function row(...children) {
  return h("div", { class: "row" }, children);
}

export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
