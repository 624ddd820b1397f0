export const findingsDesk = {};
