// Brings the page into line with the nodes that Python sent. Elements are kept wherever they can
// be, and with them the focus, the caret, the scroll position and whatever is being typed.

const SPECIAL = new Set(["value", "checked", "open", "suggest", "trail"]); // These are no plain attributes.
const nodeOf = new WeakMap();
let lists = 0;

function patchChildren(parent, nodes, view) {
  let children = [...parent.childNodes];
  const fits = (child, place) => keyOf(nodeOf.get(child)) === keyOf(nodes[place]);
  if (children.length !== nodes.length || !children.every(fits)) children = rearrange(parent, nodes);
  children.forEach((child, place) => patch(child, nodes[place], view));
}

function rearrange(parent, nodes) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(nodeOf.get(child));
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const children = nodes.map((node) => spare.get(keyOf(node))?.shift() ?? create(node));
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  children.forEach((child, place) => {
    const there = parent.childNodes[place];
    if (there !== child) parent.insertBefore(child, there ?? null);
  });
  return children;
}

function keyOf(node) {
  if (typeof node !== "object") return typeof node;
  return (node.identity ??= `${node.tag}\n${node.attributes.class.split(" ", 1)[0]}\n${node.key}`);
}

function create(node) {
  return typeof node === "string" ? new Text() : document.createElement(node.tag);
}

function patch(element, node, view) {
  const old = nodeOf.get(element);
  nodeOf.set(element, node);
  if (typeof node === "string") {
    if (node !== old) element.data = node;
    return;
  }
  const [now, before] = [node.attributes, old?.attributes ?? {}];
  const { name, value, checked, open, suggest, trail } = now;
  for (const each in before) if (before[each] && !now[each] && !SPECIAL.has(each)) element.removeAttribute(each);
  for (const each in now) {
    if (now[each] && now[each] !== before[each] && !SPECIAL.has(each)) element.setAttribute(each, now[each]);
  }
  if (open && !before.open) element.open = true;
  if (trail) return canvasOf(element, view).show(node);
  if (!node.markup) patchChildren(element, node.children, view);
  else if (node.markup !== old?.markup) element.innerHTML = view.markup.get(node.markup);
  if (suggest?.length) offer(element, suggest, view);
  if (view.typed.has(name)) {
    // What is typed but not yet answered wins, also in an element that had to be made anew.
    if (!old && checked === undefined) element.value = view.typed.get(name);
    return;
  }
  if (value !== undefined && (!old || element.value !== value)) element.value = value;
  if (checked !== undefined && element.checked !== checked) element.checked = checked;
}

function offer(input, suggestions, view) {
  let list = view.suggestions.querySelector(`[data-for="${CSS.escape(input.name)}"]`);
  if (!list) {
    list = view.suggestions.appendChild(document.createElement("datalist"));
    list.dataset.for = input.name;
    list.id = `${view.id}-list-${lists++}`;
  }
  input.setAttribute("list", list.id);
  if (String([...list.options].map((option) => option.value)) !== String(suggestions)) {
    list.replaceChildren(...suggestions.map((text) => new Option("", text)));
  }
}
