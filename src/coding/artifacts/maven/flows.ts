// New parts of a Maven repository, in Kotlin, as Spring beans where their module has Spring.
import { hasCode } from '../../../contracts/errors.ts';
import type { KotlinTypes } from '../../kotlin/types.ts';
import type { FlowType } from '../kit.ts';
import type { Names } from '../names.ts';
import { contractOf } from './contract.ts';
import { leftToDo, toolOf } from './executor.ts';
import { type KotlinClass, testOf } from './kotlin-file.ts';

export interface Site {
  package: string;
  hasSpring: boolean;
  types: KotlinTypes;
  /** Whether the target module can use the declarations of this file. */
  reaches(path: string): boolean;
}

export interface KotlinPart {
  sources: KotlinClass[];
  test: KotlinClass;
  next: string;
}

const WEB = 'org.springframework.web.bind.annotation';

function bean(of: KotlinClass, stereotype: 'Component' | 'Service', { hasSpring }: Site): KotlinClass {
  if (!hasSpring) return of;
  return {
    ...of,
    imports: [...(of.imports ?? []), `org.springframework.stereotype.${stereotype}`],
    code: `@${stereotype}\n${of.code}`,
  };
}

function wordCounter(name: string, site: Site): KotlinClass {
  return {
    package: site.package,
    name,
    code: `class ${name} {\n    fun countWords(text: String): Int = Regex("\\\\S+").findAll(text).count()\n}`,
  };
}

function counterPart(name: string, site: Site, next: string): KotlinPart {
  const subject = wordCounter(name, site);
  const test = testOf(subject, { 'counts the words': [`assertEquals(2, ${name}().countWords("Ada Lovelace"))`] });
  return { sources: [subject], test, next };
}

export const FLOWS: Record<FlowType, (names: Names, site: Site) => KotlinPart | Promise<KotlinPart>> = {
  'cli-command'({ pascal, kebab }, site) {
    const name = `${pascal}Command`;
    const code = `class ${name} {
    val name = "${kebab}"

    /** \`args\` are the words after the command's name. Gives the exit code. */
    fun run(args: List<String>, out: Appendable = System.out): Int {
        val text = args.firstOrNull()
        out.appendLine(text?.trim() ?: "usage: $name TEXT")
        return if (text == null) 2 else 0
    }
}`;
    const command = { package: site.package, name, code };
    return {
      sources: [bean(command, 'Component', site)],
      test: testOf(command, {
        'answers with its text': [
          'val out = StringBuilder()',
          `assertEquals(0, ${name}().run(listOf(" Ada "), out))`,
          'assertEquals("Ada\\n", out.toString())',
        ],
        'fails without its text': [`assertEquals(2, ${name}().run(emptyList(), StringBuilder()))`],
      }),
      next: `To register it, call ${name}.run(args.drop(1)) where your main function picks a command.`,
    };
  },

  async 'agent-tool'({ pascal, snake, title }, site) {
    const contract = await contractOf('ToolExecutor', site.types).catch((error) =>
      hasCode(error, 'failed') ? undefined : Promise.reject(error),
    );
    if (!contract || !site.reaches(contract.path)) {
      const part = counterPart(
        `${pascal}Tool`,
        site,
        `To register it, offer ${pascal}Tool where your agent lists its tools.`,
      );
      return { ...part, sources: part.sources.map((each) => bean(each, 'Component', site)) };
    }
    const packages = { service: site.package, executor: site.package };
    const request = { stem: pascal, domain: snake, method: 'countWords', description: `${title}.`, packages };
    const { service, executor, test, left } = await toolOf(request, contract, site.types);
    return {
      sources: [bean(executor, 'Component', site), bean(service, 'Service', site)],
      test,
      next: `To register it, add ${executor.name} to the executors of a ToolMount.${leftToDo(left)}`,
    };
  },

  'rest-endpoint'({ pascal, kebab }, site) {
    const service = wordCounter(`${pascal}Service`, site);
    const name = `${pascal}Controller`;
    const controller = {
      package: site.package,
      name,
      imports: ['GetMapping', 'RequestParam', 'RestController'].map((each) => `${WEB}.${each}`),
      code: `@RestController
class ${name}(private val service: ${service.name}) {
    @GetMapping("/api/${kebab}")
    fun get(@RequestParam("text") text: String): Map<String, Int> = mapOf("words" to service.countWords(text))
}`,
    };
    const cases = {
      'counts the words': [`assertEquals(mapOf("words" to 2), ${name}(${service.name}()).get("Ada Lovelace"))`],
      'has its route': [
        `val method = ${name}::class.java.getMethod("get", String::class.java)`,
        `assertEquals(listOf("/api/${kebab}"), method.getAnnotation(GetMapping::class.java).value.toList())`,
      ],
    };
    return {
      sources: [controller, bean(service, 'Service', site)],
      test: testOf(controller, cases, [`${WEB}.GetMapping`]),
      next: `Spring serves GET /api/${kebab} if it scans ${site.package}.`,
    };
  },

  'test-class': ({ pascal }, site) => counterPart(pascal, site, `There was no class ${pascal}, so it was made too.`),
};
