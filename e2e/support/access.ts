import { readFileSync } from 'node:fs';
import { expect } from './test';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

/** All that axe finds, of any impact, in what `within` selects. `rules` names the only ones to run. */
async function axeFaults(page, within, rules = undefined) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  return page.evaluate(
    async ([context, only]) => {
      const { violations } = await window.axe.run(context, { resultTypes: ['violations'], ...only });
      return violations.flatMap(({ id, impact, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id} (${impact}): ${html} ${failureSummary}`),
      );
    },
    [within, rules && { runOnly: rules }],
  );
}

/** What scrolls sideways, and any dialog that the window does not hold. */
export function overflows(page) {
  return page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [
      ...all('html, main, .top-bar, .dialog > .panel-body').filter(
        (one) => one.scrollWidth > one.clientWidth,
      ),
      ...all('html').filter((one) => one.scrollHeight > one.clientHeight),
      ...all('.dialog').filter((one) => one.getBoundingClientRect().bottom > innerHeight),
    ].map((one) => `overflow: ${one.cloneNode().outerHTML}`);
  });
}

/** The screen's controls that are under the 24 pixels that WCAG asks for. */
export function smallTargets(page) {
  return page
    .locator('main :is(button, input, select, summary, a.text-button):visible')
    .evaluateAll((controls) =>
      controls
        .filter((control) => {
          const { width, height } = control.getBoundingClientRect();
          return Math.min(width, height) < 24;
        })
        .map((control) => `too small: ${control.outerHTML}`),
    );
}

/** By every rule in one theme, and for contrast in the other, which the page is left in. */
export async function expectAccessible(page, within = '[role="dialog"]', place = within) {
  await page.locator(within).first().waitFor();
  const faults = [...(await overflows(page)), ...(await axeFaults(page, within))];
  // From script, since a dialog may cover the button.
  await page.locator('.top-bar [aria-label^="Switch to the"]').dispatchEvent('click');
  faults.push(...(await axeFaults(page, within, ['color-contrast'])));
  expect.soft(faults, place).toEqual([]);
}
