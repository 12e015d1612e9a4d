import type { Command } from './command.ts';

const WIDTH = 88;
const INDENT = '      ';

function wrapped(text: string, indent = ''): string {
  const line = new RegExp(`\\S.{0,${WIDTH - indent.length - 1}}(?=\\s|$)`, 'g');
  return text
    .split('\n\n')
    .map((paragraph) => paragraph.replaceAll(/\s+/g, ' ').match(line) ?? [])
    .map((lines) => lines.map((words) => indent + words).join('\n'))
    .join('\n\n');
}

export function overview(commands: Readonly<Record<string, Command>>): string {
  return [
    'Surefoot animates characters and crowds, and keeps their feet on the ground.',
    '',
    'Usage: surefoot COMMAND [CHARACTER [CLIPS...]] [OPTIONS]',
    '',
    ...Object.entries(commands).map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`),
    '',
    wrapped(`CHARACTER is a model file, and CLIPS are further files of animation for it. Options
      take --name=value or --name value. Results go to stdout; progress and warnings to stderr.`),
    '',
    'Try:',
    ...Object.values(commands).map(({ examples }) => `  ${examples[0]}`),
    '',
    '"surefoot COMMAND --help" explains a command, and "surefoot --version" gives the version.',
  ].join('\n');
}

export function helpFor(name: string, { usage, description, options, examples }: Command): string {
  return [
    `Usage: surefoot ${name} ${usage}`,
    '',
    wrapped(description),
    '',
    'Options:',
    ...Object.entries(options).flatMap(([option, { placeholder, help }]) => [
      `  --${option}${placeholder ? `=${placeholder}` : ''}`,
      wrapped(help, INDENT),
    ]),
    '',
    'Examples:',
    ...examples.map((example) => `  ${example}`),
  ].join('\n');
}
