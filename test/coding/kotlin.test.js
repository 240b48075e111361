import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();

const CART = `package shop.core

import shop.base.Store as Shelf

/** Holds a total. fun fake() */
@Deprecated("old")
data class Cart<T : Item>(
    val items: List<T>, // never empty
    limit: Int,
) : Priced, Shelf<T>(limit) {
    fun total(): Int = 0
    suspend fun total(tax: Double): Int {
        val local = "total() is $total, or \${total()}"
        return total() // total
    }
    companion object {
        const val MAX = 3
    }
    enum class State { OPEN, PAID }
}

fun <T> List<T>.second(): T = this[1]
val String.initial: Char get() = this[0]
typealias Carts = List<Cart<*>>
fun \`adds up\`() {}
`;

const SHOP = {
  'pom.xml': '<project/>',
  'core/pom.xml': '<project/>',
  'core/src/Cart.kt': CART,
  'core/src/Priced.kt': 'package shop.core\n\ninterface Priced : Comparable<Priced>\n',
  'core/src/Till.kt':
    'package shop.core\n\nimport shop.core.Cart as Basket\n\n// Cart\nfun pay(basket: Basket<*>) = basket.total() + "Cart"\n',
  'base/pom.xml': '<project/>',
  'base/src/Store.kt':
    'package shop.base\n\nimport shop.base.roots.*\n\nopen class Store<T> : Named, Root {\n    constructor(limit: Int) : super()\n}\n\ninterface Named\n',
  'base/src/Root.kt':
    'package shop.base.roots\n\nimport java.io.Closeable\n\nabstract class Root : Closeable, Cloneable\n',
  'base/src/Decoy.kt': 'package other\n\nclass Store : Cart()\n\nclass Root\n',
};
const path = 'core/src/Cart.kt';
const locationsOf = ({ data }) => data.references.map((each) => `${each.path}:${each.line}`);

test('ktSymbols finds extensions, generics and overloads, and nothing local', async () => {
  workspace.lay(SHOP);
  const { data } = await workspace.must('ktSymbols', { path });
  expect(data.incomplete).toEqual([]);
  expect(data.symbols.map(({ line, kind, text }) => `${line} ${kind}: ${text}`)).toEqual([
    '7 class: data class Cart<T : Item>(val items: List<T>, limit: Int) : Priced, Shelf<T>(limit)',
    '8 property: val items: List<T> (in Cart)',
    '11 function: fun total(): Int (in Cart)',
    '12 function: suspend fun total(tax: Double): Int (in Cart)',
    '16 object: companion object (in Cart)',
    '17 property: const val MAX (in Cart.Companion)',
    '19 enum: enum class State (in Cart)',
    '19 entry: OPEN (in Cart.State)',
    '19 entry: PAID (in Cart.State)',
    '22 function: fun <T> List<T>.second(): T',
    '23 property: val String.initial: Char',
    '24 typealias: typealias Carts = List<Cart<*>>',
    '25 function: fun `adds up`()',
  ]);
  expect((await workspace.must('ktSymbols', { path: '.', pattern: 'SEC' })).data.symbols).toMatchObject([
    { path, name: 'second', receiver: 'List<T>' },
  ]);
});

test('ktReferences leaves out comments, strings and declarations, but not templates', async () => {
  workspace.lay(SHOP);
  const find = async (symbol, scope) => locationsOf(await workspace.must('ktReferences', { path, symbol, scope }));
  expect(await find('total', 'file')).toEqual([`${path}:13`, `${path}:13`, `${path}:14`]);
  expect(await find('total', 'module')).toEqual(['core/src/Till.kt:6']);
  expect(await find('Cart', 'module')).toEqual(['core/src/Till.kt:3', 'core/src/Till.kt:6']);
});

test('ktReferences crosses modules, and leaves out a namesake from another package', async () => {
  workspace.lay({ ...SHOP, 'base/src/Full.kt': 'package far\n\nval cart: shop.core.Cart<*>? = null\n' });
  const find = async (path, symbol) => locationsOf(await workspace.must('ktReferences', { path, symbol }));
  expect(await find('base/src/Store.kt', 'Store')).toEqual([`${path}:3`, `${path}:10`]);
  expect(await find('base/src/Root.kt', 'Root')).toEqual(['base/src/Store.kt:5']);
  expect(await find('base/src/Decoy.kt', 'Store')).toEqual([]);
  expect(await find(path, 'Cart')).toEqual([
    `${path}:24`,
    'base/src/Full.kt:3',
    'core/src/Till.kt:3',
    'core/src/Till.kt:6',
  ]);
});

test('ktInheritance follows the superclass, else the first interface, across modules', async () => {
  workspace.lay(SHOP);
  expect((await workspace.must('ktInheritance', { path })).lines).toEqual([
    'class shop.core.Cart (core/src/Cart.kt:7), also shop.core.Priced',
    '→ class shop.base.Store (base/src/Store.kt:5), also shop.base.Named',
    '→ class shop.base.roots.Root (base/src/Root.kt:5), also Cloneable',
    "→ java.io.Closeable (not in the workspace's Kotlin)",
  ]);
  expect((await workspace.must('ktInheritance', { path, className: 'Cart.State' })).data.chain).toHaveLength(1);
  expect((await workspace.call('ktInheritance', { path, className: 'Nope' })).text).toMatch(
    /no class "Nope".*shop\.core\.Cart/s,
  );
  workspace.lay({ 'Loop.kt': 'open class A : B()\nopen class B : A()\n' });
  expect((await workspace.call('ktInheritance', { path: 'Loop.kt' })).text).toContain('inherits from itself');
});

test('what the grammar alone gets wrong is found too', async () => {
  workspace.lay({
    'Gaps.kt': `@Timeout(Limits::class)
@Tag("slow")
open class Tagged {
    fun first(in1: Int) {
        val a = 1
        in1.inc()
        open(a)
        set = 0
    }
    val price = $$"$5"
}

class Counted(sink: Sink) : Sink by sink {
    fun last() {}
}
`,
  });
  const { data } = await workspace.must('ktSymbols', { path: 'Gaps.kt' });
  expect(data.incomplete).toEqual([]);
  expect(data.symbols.map(({ text }) => text)).toEqual([
    'open class Tagged',
    'fun first(in1: Int) (in Tagged)',
    'val price (in Tagged)',
    'class Counted(sink: Sink) : Sink by sink',
    'fun last() (in Counted)',
  ]);
  for (const [symbol, line] of Object.entries({ Limits: 1, Tag: 2, in1: 6, open: 7, sink: 13 }))
    expect(locationsOf(await workspace.must('ktReferences', { path: 'Gaps.kt', symbol }))).toEqual([`Gaps.kt:${line}`]);
});

test('a byte order mark, CRLF and UTF-16 change nothing', async () => {
  const marked = `\ufeff${CART.replaceAll('\n', '\r\n')}`;
  const answers = [];
  for (const content of [CART, marked, Buffer.from(marked, 'utf16le')]) {
    workspace.lay({ [path]: content });
    answers.push(
      (await workspace.must('ktSymbols', { path })).text +
        (await workspace.must('ktReferences', { path, symbol: 'total' })).text,
    );
  }
  expect(new Set(answers).size).toBe(1);
});

test('bad input fails, and broken syntax is said', async () => {
  workspace.lay({
    'Binary.kt': Buffer.from([0, 1]),
    'Huge.kt': 'val a = 1\n'.repeat(150_000),
    'a.ts': '',
    'Broken.kt': 'class A\n\nfun ( {{',
  });
  for (const path of ['Missing.kt', 'Binary.kt', 'Huge.kt', 'a.ts', '../outside'])
    for (const [tool, more] of [['ktSymbols'], ['ktReferences', { symbol: 'a' }], ['ktInheritance']])
      expect((await workspace.call(tool, { path, ...more })).exit, `${tool} ${path}`).not.toBe(0);
  expect((await workspace.must('ktSymbols', { path: 'Broken.kt' })).text).toMatch(/incomplete: Broken.kt:3.*class A/s);
});

test('a file that is cut off anywhere is still answered', async () => {
  const text = `${CART}class Late\n@Inject(a)\nconstructor()\nval b = 1\n@Field(c)\nval d = """x"""`;
  await fc.assert(
    fc.asyncProperty(fc.nat(text.length), async (length) => {
      workspace.lay({ 'Cut.kt': text.slice(0, length) });
      const { data } = await workspace.must('ktSymbols', { path: 'Cut.kt' });
      for (const { name } of data.symbols) expect(`${text} Companion`).toContain(name);
    }),
    { seed: 8, numRuns: 60, examples: [[text.indexOf('(a)')], [text.indexOf('(c)') + 2]] },
  );
});

testWith('bwrap', 'kotlinc')(
  'runCode runs Kotlin',
  async () => {
    workspace.lay({ 'prices.txt': '2\n3\n' });
    const run = (code) => workspace.call('runCode', { language: 'kotlin', code, timeoutSeconds: 120 });
    const code =
      'import java.io.File\nfun twice(n: Int) = 2 * n\nprintln(File("prices.txt").readLines().sumOf { twice(it.toInt()) })';
    expect(await run(code)).toMatchObject({ exit: 0, body: '10\n' });
    expect(await run('println(1)\nunknown()')).toMatchObject({
      exit: 1,
      body: expect.stringMatching(/unresolved reference/i),
    });
  },
  300_000,
);
