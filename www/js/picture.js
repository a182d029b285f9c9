// Turns the diagram's SVG into a PNG. The SVG itself comes from src/drawing.

/** Twice the size is sharp on a slide. */
const SCALE = 2;
/** Browsers refuse a canvas that is much larger. */
const MOST_PIXELS = 8000;

/** @param {string} svg @returns {Promise<Blob>} */
export async function asPng(svg) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });
  await image.decode();
  const scale = Math.min(SCALE, MOST_PIXELS / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
