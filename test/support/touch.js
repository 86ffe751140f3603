export const PHONE = { viewport: { width: 375, height: 900 }, hasTouch: true, isMobile: true };

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Each frame has the places of all fingers. */
export async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  for (const [i, points] of [...frames, []].entries()) {
    await session.send('Input.dispatchTouchEvent', {
      type: i === 0 ? 'touchStart' : points.length > 0 ? 'touchMove' : 'touchEnd',
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  }
}
