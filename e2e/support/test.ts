import { test as base, expect } from '@playwright/test';
import { startStandIn } from '../stand-in/server';
import { hostSite } from './static-host';

export { expect };

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await hostSite();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site.url),

  // biome-ignore lint/correctness/noEmptyPattern: as above
  standIn: async ({}, use) => {
    const standIn = await startStandIn();
    await use(standIn);
    await standIn.close();
  },

  /** Every test also checks that nothing throws, breaks the security policy or leaves loopback. */
  context: async ({ context, site, otherHosts, firstVisit, holdsEditor, holdsLuck }, use) => {
    if (holdsEditor) site.holdEditor();
    if (holdsLuck) site.holdLuck();
    const faults = [];
    // A first visit opens on a recording where the packs exist. Most tests start as a returning visitor.
    if (!firstVisit) {
      await context.addInitScript(() => {
        if (location.protocol === 'http:') localStorage['tapebench-view'] ??= '{"state": {}, "version": 1}';
      });
    }
    context.on('weberror', (error) => faults.push(String(error.error().stack ?? error.error())));
    context.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && !['127.0.0.1', ...otherHosts].includes(hostname))
        faults.push(`A request to ${request.url()}`);
    });
    await use(context);
    site.sendEditor();
    site.sendLuck();
    expect(faults).toEqual([]);
  },
  otherHosts: [[], { option: true }],
  holdsEditor: [false, { option: true }],
  holdsLuck: [false, { option: true }],
  firstVisit: [false, { option: true }],
});
