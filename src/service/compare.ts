export const compareDesk = {};
