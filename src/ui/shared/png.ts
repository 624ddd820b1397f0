// Turns a chart on screen into an image.

const SCALE = 2;
const TITLE_HEIGHT = 36;

/** An image has no style sheet, so what the drawing inherits goes into it. */
async function imageOf(svg: SVGSVGElement): Promise<HTMLImageElement> {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const { color, font } = getComputedStyle(svg);
  Object.assign(copy.style, { color, font });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  return image;
}

/** A plain box, and the text of its children. */
function paintBox(context: CanvasRenderingContext2D, box: Element): void {
  const { left, top, width, height } = box.getBoundingClientRect();
  context.fillStyle = getComputedStyle(box).backgroundColor;
  context.fillRect(left, top, width, height);
  context.textBaseline = 'middle';
  for (const words of box.children) {
    const { color, fontSize, fontFamily } = getComputedStyle(words);
    context.fillStyle = color;
    context.font = `${fontSize} ${fontFamily}`;
    context.fillText(words.textContent ?? '', words.getBoundingClientRect().left, top + height / 2);
  }
}

/** Names each line in its colour, up to `right`. Gives where the names begin. */
function paintLegend(context: CanvasRenderingContext2D, items: Element[], right: number): number {
  return items.reduceRight((end, item) => {
    const name = `— ${item.textContent}`;
    const start = end - context.measureText(name).width;
    context.fillStyle = getComputedStyle(item).color;
    context.fillText(name, start, 23);
    return start - 10;
  }, right);
}

/** Draws the canvases, plots and `.in-png` boxes inside `host` as they stand on screen, under a title and its panel's legend. */
export async function pngOf(title: string, host: HTMLElement): Promise<Blob> {
  const frame = host.getBoundingClientRect();
  const style = getComputedStyle(host);
  const canvas = Object.assign(document.createElement('canvas'), {
    width: frame.width * SCALE,
    height: (frame.height + TITLE_HEIGHT) * SCALE,
  });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(SCALE, SCALE);
  context.fillStyle = style.getPropertyValue('--panel');
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = `12px ${style.fontFamily}`;
  const legend = host.parentElement?.querySelectorAll('.legend li') ?? [];
  const titleEnd = paintLegend(context, [...legend], frame.width - 12);
  context.fillStyle = style.getPropertyValue('--text');
  context.font = `600 14px ${style.fontFamily}`;
  context.fillText(title, 12, 23, titleEnd - 12);
  context.translate(-frame.left, TITLE_HEIGHT - frame.top);
  for (const part of host.querySelectorAll('canvas, .plot > svg, .in-png')) {
    const { left, top, width, height } = part.getBoundingClientRect();
    if (width === 0 || height === 0) continue;
    const source = part instanceof SVGSVGElement ? await imageOf(part) : part;
    if (source instanceof HTMLCanvasElement || source instanceof HTMLImageElement)
      context.drawImage(source, left, top, width, height);
    else paintBox(context, source);
  }
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error('The browser could not make the image.');
  return blob;
}
