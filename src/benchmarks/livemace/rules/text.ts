// A rulebook as its editor holds it. Whether it is enforced is a switch beside the text.
import { messageOf } from '../../../text';
import { type Rule, rulebookSchema } from './rulebook';

export const textSchema = rulebookSchema.omit({ enforce: true });

export interface Fault {
  message: string;
  /** The place of the rule, for a fault that a JSON Schema cannot express. */
  rule?: number;
}

/** What a rule is on one line, and its figures follow, with a line for each list. */
export function rulesText(rules: Rule[]): string {
  const fields = (part: object): string =>
    Object.entries(part)
      .map(([name, value]) => {
        const items = [value].flat().map((item) => JSON.stringify(item));
        return `"${name}": ${Array.isArray(value) ? `[${items.join(', ')}]` : items[0]}`;
      })
      .map(
        (field, place, all) => (place === 0 ? '' : all[place - 1].endsWith(']') ? ',\n      ' : ', ') + field,
      )
      .join('');
  const lines = rules.map(
    ({ id, level, check, ...figures }) =>
      `    { ${fields({ id, level, check })},\n      ${fields(figures)} }`,
  );
  return `{\n  "version": 1,\n  "rules": [\n${lines.join(',\n')}\n  ]\n}\n`;
}

export function readRules(text: string): { rules?: Rule[]; faults: Fault[] } {
  let value: { rules?: { id?: unknown }[] };
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { rules: undefined, faults: [{ message: `It is not JSON: ${messageOf(error)}` }] };
  }
  const { data, error } = textSchema.safeParse(value);
  const faults = (error?.issues ?? []).map(({ path, code, message }): Fault => {
    const [, place, ...field] = path;
    if (typeof place !== 'number') return { message: [...path, message].join(': ') };
    const id = value.rules?.[place]?.id;
    const where = [typeof id === 'string' && id ? id : `Rule ${place + 1}`, ...field].join(', ');
    return {
      message: `${where}: ${message.replace('discriminator value', 'kind of check')}`,
      ...(code === 'custom' && { rule: place }),
    };
  });
  return { rules: data?.rules, faults };
}
