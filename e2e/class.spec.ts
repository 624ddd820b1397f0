import { expectAccessible } from './support/access';
import { csvLines, exportedText, forgetEverything, importOwnData } from './support/sharing';
import { expect, test } from './support/test';
import { api, button, figure, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

test('a class is ranked by replay, and a tampered file is flagged', async ({ page }) => {
  await visit(page);
  const terms = await importOwnData(page);
  const buying = async (step, more = {}) => {
    const { id } = await api(page, 'run', {
      ...terms,
      ...more,
      name: `Day ${step + 1}`,
      agent: { kind: 'person' },
    });
    if (step > 0) await api(page, 'decide', id, [], step);
    await api(page, 'decide', id, [{ action: 'buy', symbol: 'X', quantity: 10 }], 4);
    return exportedText(page, id);
  };
  // A last mark that is 500 higher, with every total to match.
  const forged = JSON.parse(await buying(1));
  for (const column of ['equity', 'invested', 'gross']) forged.log[column][3] += 50_000;
  forged.log.closing.X += 50_000;
  forged.run.equity += 50_000;
  const files = {
    'desk-1.json': await buying(0),
    'desk-2.json': await buying(2),
    'desk-3.json': JSON.stringify(forged),
    'desk-4.json': await buying(2, { cash: 100 }),
    '=desk-5.json': '{"format": "tapebench-run", "ver',
  };

  await forgetEverything(page);
  await visit(page, '#/runs');
  await page.getByRole('link', { name: 'Class', exact: true }).click();
  await expect(button(page, 'Add files')).toBeVisible();
  await page.locator('input[type=file]').setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: 'application/json',
      buffer: Buffer.from(text),
    })),
  );
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveText([
    /^1desk-2.*\+6\.00%\+6\.00%.*verified/,
    /^2desk-1.*\+5\.00%.*verified/,
    /^–desk-3.*accounts differAt step 4, the equity/,
    /^–desk-4.*set-up differsIt differs in: cash\./,
    /^–=desk-5.*unreadable.*cut short/,
  ]);
  await expect(region(page, 'Class')).not.toContainText(terms.dataset);
  await expectAccessible(page, 'html');
  expect(await api(page, 'runs')).toEqual([]);
  expect((await api(page, 'datasets')).map(({ id }) => id)).not.toContain(terms.dataset);
  const lines = await csvLines(page, 'Class');
  expect([lines[1].slice(0, 14), lines[5].slice(0, 17)]).toEqual(['1,desk-2.json,', `,"'=desk-5.json",`]);

  expect(lines[0]).toMatch(/,Trading costs,Trades,.*,Currency,Before costs,Orders$/);

  await button(page, 'Net return').click();
  await expect(rows.first()).toContainText('desk-4');
  await page.getByLabel("The class's set-up").selectOption({ label: 'That of desk-4.json' });
  await expect(page.getByText('5 files: 1 ranked, 4 flagged')).toBeVisible();
  await button(rows.first(), 'Open').click();
  await expect(figure(page, 'Net return')).toHaveText('+60.00%');
  const result = region(page, 'Result');
  await expect(result.getByRole('status')).toContainText('Day 3 made +60.00%');
  await expect(result).not.toContainText(/\byour?\b|hand it in/i);
  await page.goBack();
  await expect(rows).toHaveCount(5);
  await button(rows.filter({ hasText: 'desk-1' }), 'Open').click();
  await result.getByLabel('Add another run').selectOption({ label: 'Day 3' });
  await expect(result.getByRole('link', { name: 'Day 3' })).toBeVisible();
});
