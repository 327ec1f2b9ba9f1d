// Builds elements, and updates the page in place so that focus and half-made clicks survive.

const SVG_TAGS = new Set(["svg", "g", "path", "rect", "circle", "line", "text"]);
const LIVE_PROPERTIES = ["onclick", "onchange", "oninput", "onmouseenter", "onmouseleave"];

/** An element. Strings among the children always become text, never markup. */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Makes the children of `parent` match `wanted`, keeping every node that can stay. */
export function patch(parent, wanted) {
  const present = [...parent.childNodes];
  wanted.forEach((node, index) => {
    const old = present[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.nodeType !== Node.TEXT_NODE) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  present.slice(wanted.length).forEach((node) => node.remove());
}

function update(old, node) {
  const { value, checked, selectedIndex } = node;
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const attribute of node.attributes) {
    if (old.getAttribute(attribute.name) !== attribute.value) {
      old.setAttribute(attribute.name, attribute.value);
    }
  }
  for (const name of LIVE_PROPERTIES) old[name] = node[name];
  patch(old, [...node.childNodes]);
  if (old.matches("input")) old.checked = checked;
  if (old.matches("input:not(:focus)") && old.value !== value) old.value = value;
  if (old.selectedIndex !== selectedIndex) old.selectedIndex = selectedIndex;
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

export function numberInput(label, value, choose) {
  const oninput = (event) => choose(Math.trunc(Number(event.target.value)));
  return h("input", { type: "number", min: 0, value, oninput, "aria-label": label });
}

export function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h2", {}, title), children);
}

export function row(...children) {
  return h("div", { class: "row" }, children);
}

export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
