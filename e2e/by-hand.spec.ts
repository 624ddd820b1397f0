import { expectAccessible } from './support/access';
import { downloaded } from './support/sharing';
import { expect, test } from './support/test';
import { api, button, changeSettings, connectByScript, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

// GOOG lists on 19 August 2004, the third of these days.
const DAYS = { start: '2004-08-17', end: '2004-08-24' };

test('a person trades with the future hidden, then stands beside any agent', async ({ page, standIn }) => {
  await visit(page);
  await connectByScript(page, standIn);
  await api(page, 'run', { ...DAYS, name: 'Free momentum', costs: 'none', agent: { kind: 'momentum' } });
  await changeSettings(page, { Market: { 'First day': DAYS.start, 'Last day': DAYS.end } });
  await page.getByLabel('Agent').selectOption('person');
  await button(page, 'Run').click();

  const ticket = region(page, 'Order ticket');
  await expect(ticket.getByRole('table', { name: 'Top of the modelled book' })).toContainText(
    /\d at 30\.\d\d/,
  );
  await ticket.getByText('Recent bars').click();
  await expect(ticket.getByRole('table', { name: 'Recent bars' }).getByRole('row').nth(1)).toContainText(
    '08-16',
  );
  await expect(page.getByRole('main')).not.toContainText('GOOG');
  await ticket.getByLabel('Quantity').fill('1000');
  await ticket.getByRole('button', { name: 'Buy AAPL' }).click();
  await expect(ticket.getByLabel('Quantity')).toHaveValue('');
  await expect(ticket.getByRole('button', { name: 'Buy AAPL' })).toBeFocused();
  await button(ticket, 'Send 1 order').click();
  await expect(ticket).toContainText('2004-08-18');
  await expect(ticket.getByText('Order 1 bought 1,000 AAPL')).toBeInViewport({ ratio: 1 });
  await expect(ticket).toContainText('Equity at this open');
  await expect(region(page, 'Headline figures')).toContainText('at the last close');
  await button(ticket, 'Hold').click();
  await expect(button(region(page, 'Chart'), 'GOOG')).toBeVisible();
  await button(page, 'End the run here').click();
  await expect(page.getByRole('dialog')).toContainText(/4 steps to go.*Class ranks only/);
  await expectAccessible(page);
  await button(page, 'End it').click();

  const result = region(page, 'Your result');
  await expect(result.getByRole('status')).toContainText(/in 2 steps, ahead of \d of the 6 others/);
  const rowsOf = (name) => result.getByRole('row', { name });
  await result.getByLabel('Run an agent').selectOption('buy-and-hold');
  await expect(result.getByRole('status')).toContainText('of the 7 others');
  // That run went on to the last day, and is scored over the person's two steps, as the baseline is.
  const [baseline, played] = await rowsOf('Buy and hold').allTextContents();
  expect(played).toBe(baseline);
  await result.getByLabel('Add another run').selectOption({ label: 'Free momentum' });
  await expect(rowsOf('Differs in costs')).toBeVisible();
  await expect(result.getByRole('status')).toContainText('of the 7 others');
  await expectAccessible(page, '.ticket');

  await result.getByLabel('Run an agent').selectOption('llm/local');
  await expect(page.getByLabel('Agent', { exact: true })).toHaveValue('llm/local');
  expect(await api(page, 'runs')).toHaveLength(3);
  await button(page, 'Back to your result').click();
  await expect(rowsOf('You')).toBeVisible();

  await expect(button(result, 'Save the run file')).toBeDisabled();
  await result.getByLabel('To hand it in').fill('desk-7');
  const file = await downloaded(page, button(result, 'Save the run file'));
  expect(JSON.parse(file).run).toMatchObject({ name: 'desk-7', stepsDone: 2 });
});
