// The flow diagram as SVG or PNG, drawn from the boxes and text that the page shows.

/** @param {string} name @param {Record<string, string | number>} attributes */
function element(name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

const palette = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** Any CSS colour as one that every SVG program reads. @param {string} colour */
function plain(colour) {
  palette.clearRect(0, 0, 1, 1);
  palette.fillStyle = colour;
  palette.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = palette.getImageData(0, 0, 1, 1).data;
  return colour === "none" || alpha === 0 ? "none" : `rgb(${red},${green},${blue})`;
}

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Area */

/** @param {Area} one @param {Area} other @returns {Area} */
const overlap = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

/** @param {Area} box @param {Area} area */
function isCentredIn(box, area) {
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  return area.left < x && x < area.right && area.top < y && y < area.bottom;
}

/**
 * The part of the page in which an element's contents can be seen.
 * @param {Element} holder @param {CSSStyleDeclaration} style @param {Area} around That of its parent.
 */
function visibleArea(holder, style, around) {
  // Rows scroll away under their table's headings.
  const heading = holder.matches("tbody")
    ? holder.parentElement?.querySelector("thead th")
    : undefined;
  if (heading)
    return { ...around, top: Math.max(around.top, heading.getBoundingClientRect().bottom) };
  return style.overflow === "visible" ? around : overlap(around, holder.getBoundingClientRect());
}

/**
 * A text's lines as the browser has broken them. They have only the letters that show, since a letter that is merely
 * clipped could still be read in the file.
 * @param {Text} node @param {Area} visible
 */
function lines(node, visible) {
  /** @type {{ box: DOMRect, text: string }[]} */
  const found = [];
  const range = document.createRange();
  for (const letter of node.data.matchAll(/./gsu)) {
    range.setStart(node, letter.index);
    range.setEnd(node, letter.index + letter[0].length);
    const [box, last] = [range.getClientRects()[0], found.at(-1)];
    if (!box || !isCentredIn(box, visible)) continue;
    if (last?.box.top === box.top) last.text += letter[0];
    else if (letter[0].trim()) found.push({ box, text: letter[0] });
  }
  return found;
}

/** @param {Element} from @param {SVGElement} into @param {DOMRect} origin @param {number} zoom @param {Area} around */
function draw(from, into, origin, zoom, around) {
  const [style, box] = [getComputedStyle(from), from.getBoundingClientRect()];
  const frame = {
    x: box.left - origin.left,
    y: box.top - origin.top,
    width: box.width,
    height: box.height,
  };
  if (from.matches(".icon-button, .token, footer > button, .count .icon, defs")) return;
  if (!from.checkVisibility({ visibilityProperty: true }) && style.display !== "contents") return;
  const shown = overlap(box, around);
  if (from.matches("tr, li") && (shown.bottom <= shown.top || shown.right <= shown.left)) return;
  const visible = visibleArea(from, style, around);
  if (from instanceof SVGPathElement) {
    const { fill, stroke, strokeWidth, strokeDasharray } = style;
    const end = from.hasAttribute("marker-end") ? { "marker-end": "url(#arrow)" } : undefined;
    return into.append(
      element("path", {
        d: from.getAttribute("d") ?? "",
        fill: plain(fill),
        stroke: plain(stroke),
        "stroke-width": strokeWidth,
        "stroke-dasharray": strokeDasharray,
        ...end,
      }),
    );
  }
  const [fill, stroke] = [
    plain(style.backgroundColor),
    parseFloat(style.borderTopWidth) ? plain(style.borderTopColor) : "none",
  ];
  const rx = Math.min(parseFloat(style.borderRadius) || 0, box.height / 2);
  if (fill !== "none" || stroke !== "none")
    into.append(element("rect", { ...frame, rx, fill, stroke }));
  // A nested picture clips what scrolls, and scales an icon.
  const viewBox =
    from.getAttribute("viewBox") ?? `${frame.x} ${frame.y} ${frame.width} ${frame.height}`;
  const inner = from.matches(".grid, .icon, .cells, td")
    ? into.appendChild(element("svg", { ...frame, viewBox }))
    : into;
  for (const node of from.childNodes) {
    if (node instanceof Element) draw(node, inner, origin, zoom, visible);
    for (const line of node instanceof Text ? lines(node, visible) : []) {
      const place = {
        x: line.box.left - origin.left,
        y: line.box.top - origin.top + line.box.height * 0.79,
      };
      const font = {
        "font-family": style.fontFamily,
        "font-size": parseFloat(style.fontSize) * zoom,
        "font-weight": style.fontWeight,
      };
      const text = inner.appendChild(
        element("text", { ...place, ...font, fill: plain(style.color) }),
      );
      text.textContent = style.textTransform === "uppercase" ? line.text.toUpperCase() : line.text;
    }
  }
}

/** @param {Element} board @param {boolean} asPng @returns {Promise<Blob>} */
export async function picture(board, asPng) {
  const origin = board.getBoundingClientRect();
  const { width, height } = origin;
  const svg = element("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  const arrow = element("marker", {
    id: "arrow",
    viewBox: "0 0 8 8",
    refX: 7,
    refY: 4,
    markerWidth: 4.5,
    markerHeight: 4.5,
    orient: "auto",
  });
  arrow.append(element("path", { d: "M0 0L8 4L0 8z", fill: "gray" }));
  svg.append(
    arrow,
    element("rect", {
      width,
      height,
      fill: plain(getComputedStyle(board.closest("main") ?? board).backgroundColor),
    }),
  );
  const zoom = parseFloat(getComputedStyle(board.children[0]).zoom) || 1;
  for (const part of board.querySelectorAll(".edges > svg, .columns, .edges > div"))
    draw(part, svg, origin, part.matches(".columns") ? zoom : 1, origin);
  const source = new XMLSerializer().serializeToString(svg);
  if (!asPng) return new Blob([source], { type: "image/svg+xml" });
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(source)}`,
  });
  await image.decode();
  const scale = Math.min(2, 8000 / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
