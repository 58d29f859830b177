// The one way in which elements are made. Strings become text nodes, never markup.
const byId = (id) => document.getElementById(id);

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

const index = JSON.parse(byId("index").textContent);
const signs = { passed: "✓", failed: "✕", unscored: "?" };
