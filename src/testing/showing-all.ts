/** Each role is shown every variable that it has, as well as its own prompt. */
export function showingAll({ roles, variables }) {
  const all = Object.keys(variables)
    .map((name) => `{{ ${name} | json }}`)
    .join(' ');
  return Object.fromEntries(
    Object.entries(roles).map(([role, { prompt }]) => [role, { user: `${prompt.user}\n${all}` }]),
  );
}
