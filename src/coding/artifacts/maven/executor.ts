// A tool in Kotlin: a service that does the work, and an executor of the repository's own interface that offers it.
import type { KotlinTypes } from '../../kotlin/types.ts';
import { type Contract, importsFor, type Member, overriding } from './contract.ts';
import { identifier, type KotlinClass, kotlinString, qualified, testOf } from './kotlin-file.ts';

interface ToolRequest {
  /** The prefix of the generated class names. */
  stem: string;
  domain: string;
  method: string;
  description: string;
  packages: { service: string; executor: string };
}

/** Finds the parameters through which a member receives the method's name and its arguments. */
function dispatchOf({ parameters, type }: Member) {
  const [method, args, ...more] = parameters;
  const fits = method?.type === 'String' && args?.type.startsWith('Map<String,') && more.length === 0;
  return fits && args && /^Any\??$/.test(type ?? '') ? { method: method.name, args: args.name } : undefined;
}

export async function toolOf(request: ToolRequest, contract: Contract, types: KotlinTypes) {
  const { stem, domain, method, description, packages } = request;
  const service: KotlinClass = {
    package: packages.service,
    name: `${stem}Service`,
    code: `class ${stem}Service {
    /** Counts the words of a text, until you make it do its own work. */
    fun ${identifier(method)}(text: String): Int = Regex("\\\\S+").findAll(text).count()
}`,
  };

  const bodyOf = (member: Member) => {
    if (member.kind === 'property') return member.name === 'domain' ? kotlinString(domain) : undefined;
    const names = dispatchOf(member);
    if (!names) return undefined;
    return `when (${names.method}) {
        "${method}" -> service.${identifier(method)}(requireNotNull(${names.args}["text"] as? String) { "text must be a string" })
        else -> throw IllegalArgumentException("${domain} has no method $${names.method}")
    }`;
  };
  const members = contract.required.filter(({ name }) => name !== 'description');
  const describes = `    ${members.length < contract.required.length ? 'override ' : ''}val description: String = ${kotlinString(description)}`;
  const [properties, functions] = ['property', 'function'].map((kind) =>
    members.filter((each) => each.kind === kind).map((each) => overriding(each, bodyOf(each))),
  );
  const executor: KotlinClass = {
    package: packages.executor,
    name: `${stem}ToolExecutor`,
    imports: [contract.fullName, qualified(service), ...(await importsFor(members, types))],
    code: `class ${stem}ToolExecutor(private val service: ${service.name}) : ToolExecutor {
${[[...(properties ?? []), describes].join('\n'), ...(functions ?? [])].join('\n\n')}
}`,
  };

  const dispatcher = members.find((member) => dispatchOf(member) && !member.modifiers.includes('suspend'));
  const call = `${executor.name}(${service.name}()).${dispatcher?.name}`;
  const cases: Record<string, string[]> = dispatcher
    ? {
        'counts the words': [`assertEquals(2, ${call}("${method}", mapOf("text" to "Ada Lovelace")))`],
        'refuses a method that it lacks': [
          `assertThrows(IllegalArgumentException::class.java) { ${call}("no such", emptyMap()) }`,
        ],
      }
    : { 'counts the words': [`assertEquals(2, ${service.name}().${identifier(method)}("Ada Lovelace"))`] };
  const left = members.filter((member) => !bodyOf(member)).map(({ name }) => name);
  return { service, executor, test: testOf(executor, cases, [qualified(service)]), left };
}

export const leftToDo = (names: string[]) =>
  names.length > 0 ? ` These members are still TODO: ${names.join(', ')}.` : '';
