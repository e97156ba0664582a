/**
 * Views are functions that describe the page, and `redraw` patches the document to match, so that
 * focus, typing and animations survive a push. Strings only ever become text nodes and attribute values.
 */

/**
 * Attributes, except: `on…` are handlers, `class` may be a list with holes, `vars` sets CSS
 * properties, a changed `key` makes a new element, `created` is called with a new element, and an
 * `unmanaged` one keeps the children that other code gives it.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, props: Props, children: Child[]}} Tag */
/** @typedef {Tag | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/** @type {Map<Element, () => Child>} */
const roots = new Map();
/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();
/** @type {(() => void)[]} */
const hooks = [];
let scheduled = false;

/**
 * @param {string} selector A tag name and any classes, such as `button.primary`.
 * @param {Props | null} [props]
 * @param {Children} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split('.');
  const names = [classes, props?.class].flat().filter(Boolean).join(' ');
  return { tag, props: { ...props, class: names || null }, children };
}

/**
 * @param {Element} root
 * @param {() => Child} view
 * @returns {() => void} Stops drawing it.
 */
export function mount(root, view) {
  roots.set(root, view);
  root.replaceChildren();
  patchChildren(root, [view()]);
  redraw();
  return () => void roots.delete(root);
}

/**
 * For `created`: takes keyboards and screen readers to something that has just appeared.
 * @param {HTMLElement} element
 */
export function focus(element) {
  element.focus();
}

/**
 * For `created`: scrolls to something that has just appeared, if it is off the screen.
 * @param {HTMLElement} element
 */
export function reveal(element) {
  element.scrollIntoView({ block: 'nearest' });
}

/** Draws again soon. Handlers given to `h` need not call it. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    for (const [root, view] of roots) patchChildren(root, [view()]);
    for (const hook of hooks) hook();
  });
}

/** @param {() => void} hook Runs after every draw. */
export function afterDraw(hook) {
  hooks.push(hook);
}

/**
 * @param {Child} child
 * @returns {(Tag | string)[]} A hole becomes empty text, so that it keeps its siblings in place.
 */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child == null || typeof child === 'boolean') return [''];
  return [typeof child === 'object' ? child : String(child)];
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
function patchChildren(parent, children) {
  const wanted = flatten(children);
  wanted.forEach((child, index) => {
    const node = parent.childNodes[index];
    if (typeof child === 'string') {
      if (!(node instanceof Text)) place(parent, node, new Text(child));
      else if (node.data !== child) node.data = child;
      return;
    }
    const before = node && drawn.get(node);
    if (before?.tag === child.tag && before.props.key === child.props.key) {
      patch(/** @type {HTMLElement} */ (node), before.props, child);
      return;
    }
    const element =
      child.tag === 'svg' || parent instanceof SVGElement
        ? document.createElementNS('http://www.w3.org/2000/svg', child.tag)
        : document.createElement(child.tag);
    place(parent, node, element);
    patch(element, {}, child);
    child.props.created?.(element);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * @param {Element} parent
 * @param {ChildNode | undefined} old
 * @param {Node} node
 */
function place(parent, old, node) {
  if (old) old.replaceWith(node);
  else parent.append(node);
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Props} before
 * @param {Tag} tag
 */
function patch(element, before, tag) {
  drawn.set(element, tag);
  for (const name of Object.keys({ ...before, ...tag.props })) {
    const value = tag.props[name];
    if (value === before[name] || ['key', 'created', 'unmanaged'].includes(name)) continue;
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), dispatch);
    } else if (name === 'vars') {
      for (const property of Object.keys({ ...before.vars, ...value })) {
        element.style.setProperty(`--${property}`, value?.[property] ?? null);
      }
    } else if (name.startsWith('aria-') ? value == null : value == null || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.startsWith('aria-') ? '' : value);
    }
  }
  if (!tag.props.unmanaged) patchChildren(element, tag.children);
}

/** @param {Event} event */
function dispatch(event) {
  drawn.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
  redraw();
}
