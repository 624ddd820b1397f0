import { startMcpServer } from './stand-in/mcp-server';
import { expectAccessible } from './support/access';
import { readStorage } from './support/storage-dump';
import { expect, test } from './support/test';
import { api, button, KEY, region, visit } from './support/workbench';

test.use({ holdsEditor: true });

test('a tool server is added, tested and removed, and its token kept only when asked', async ({ page }) => {
  const mcp = await startMcpServer();
  try {
    const part = region(page, 'Tool servers');
    const open = async () => {
      await visit(page);
      await page.getByRole('button', { name: /^Models/ }).click();
      await page.getByText('Tool servers').click();
    };
    const stored = async () => (await readStorage(page)).stores.toolServers.rows;
    await open();
    await expect(part).toContainText('can leak the future');
    await part.getByLabel('Name').fill('desk');
    await part.getByLabel('URL').fill(mcp.url);
    await part.getByLabel('Token', { exact: true }).fill(KEY);

    for (const [fault, cause] of [
      [{ cors: false }, "blocks calls from this page's origin (CORS)"],
      [{ cors: true, exposesSession: false }, 'Add Mcp-Session-Id to the headers that it exposes'],
    ]) {
      Object.assign(mcp, fault);
      await button(part, 'Test and add').click();
      await expect(part.getByRole('alert')).toContainText(cause);
    }
    Object.assign(mcp, { exposesSession: true, token: KEY });
    await button(part, 'Test and add').click();
    await expect(part.getByRole('listitem')).toHaveCount(6);
    await expect(part.getByRole('listitem').first()).toHaveText('weather The weather in a city.');
    await expect(part.getByRole('listitem').last()).toBeInViewport();
    await expectAccessible(page, '.tool-servers');
    expect(await stored()).toEqual([{ id: 'desk', url: mcp.url, token: '' }]);

    await open();
    await button(part, 'Test and save').click();
    await expect(part.getByRole('alert')).toContainText('tokens are forgotten on reload');
    const tools = await api(page, 'connectTools', { id: 'desk', url: mcp.url, token: KEY, remember: true });
    expect(tools[0]).toMatchObject({ name: 'weather', parameters: { required: ['city'] } });
    expect(await stored()).toEqual([{ id: 'desk', url: mcp.url, token: KEY }]);

    await button(part, 'Remove this server').click();
    await expect(button(part, 'Test and add')).toBeVisible();
    expect(await stored()).toEqual([]);
  } finally {
    await mcp.close();
  }
});
