import { describe, expect, test } from 'vitest';
import { ContextOverflow } from '../../src/agent/model.ts';
import { after, CALL, failing, mock, PROMPT, streaming } from './mock.js';
import { WIRES } from './wire.js';

const picture = (name, length) => `iVBORw0KGgo${name}`.padEnd(length, 'A');
const PICTURES = { early: picture('E', 800), huge: picture('H', 400), late: picture('L', 40) };
const namesIn = (body) => Object.keys(PICTURES).filter((name) => JSON.stringify(body).includes(PICTURES[name]));

/** Takes a screenshot in each of three steps, against a server that refuses the requests that `refuses` picks. */
async function threeSteps(wire, refusal, refuses) {
  const answer = (response, body) =>
    (refuses(namesIn(body)) ? refusal : streaming(wire.events({ calls: [CALL] })))(response);
  const server = await mock(wire, [answer], { choice: { vision: true } });
  let prompt = PROMPT;
  for (const image of Object.values(PICTURES)) prompt = after(await server.ask(prompt), { image }, prompt);
  await server.ask(prompt);
  return { ...server, prompt, sent: server.requests.slice(1).map(({ body }) => namesIn(body).join(' ')) };
}

describe('a picture that is refused', () => {
  test.each([
    ['anthropic', 400, 'messages.4.content.0.image.source.base64: image exceeds 5 MB maximum: 6500712 bytes'],
    ['anthropic', 400, 'At least one of the image dimensions exceed max allowed size: 8000 pixels'],
    ['anthropic', 400, 'Could not process image'],
    ['anthropic', 413, 'Request exceeds the maximum allowed number of bytes.'],
    ['openai', 400, 'You uploaded an unsupported image. Please make sure your image is below 20 MB in size.'],
    ['openai', 400, "Invalid 'input[5].output[1].image_url': string too long."],
    ['google', 400, 'Unable to process input image. Please retry.'],
    ['google', 400, 'Request payload size exceeds the limit: 20971520 bytes.'],
    ['compatible', 413, 'Request Entity Too Large'],
  ])('by %s with %i "%s" is the only one left out', async (name, status, message) => {
    const run = await threeSteps(WIRES[name], failing(status, { message }), (names) => names.includes('huge'));
    expect(run.sent).toEqual(['early', 'early huge', 'early', 'early late']);
    expect(JSON.stringify(run.requests.at(-1).body).match(/picture was left out/g)).toHaveLength(1);
    expect(run.notices).toEqual([expect.stringMatching(/refuses a picture/)]);
    expect(run.model.sees).toBe(true);
  });

  test('as one too many makes room by the oldest', async () => {
    const refusal = failing(400, { message: 'At most 1 image(s) may be provided in one prompt.' });
    const { sent } = await threeSteps(WIRES.compatible, refusal, (names) => names.length > 1);
    expect(sent).toEqual(['early', 'early huge', 'huge', 'huge late', 'late']);
  });

  test('is not to blame if the request is too large without it', async () => {
    const { failure, requests } = await mock(WIRES.anthropic, [failing(413, { message: 'Too large.' })]);
    const reply = { text: '', calls: [{ id: CALL.id, tool: 'page_read', input: {} }] };
    expect(await failure(after(reply, { image: PICTURES.late }))).toBeInstanceOf(ContextOverflow);
    expect(requests.map(({ body }) => namesIn(body))).toEqual([['late'], []]);
  });
});
