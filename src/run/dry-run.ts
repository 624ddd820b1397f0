import type { Render } from '../agents/agent';
import { compileRoles } from '../agents/llm/template';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { Blindfold } from '../blind/blindfold';
import type { Dataset } from '../market/dataset';
import { type Call, plainReply, type Reply, type ToolDefinition } from '../models/reply';
import { Simulation } from './simulation';
import type { LlmSetup, Setup } from './spec';

/** What a scaffold would have put into a role's templates. */
export interface DryRequest {
  step: number;
  role: string;
  variables: object;
  tools?: ToolDefinition[];
}

/** A scaffold played with no model: from a tape, or else with replies that trade nothing. */
export class DryRun {
  readonly requests: DryRequest[] = [];
  readonly #simulation: Simulation;
  readonly #blindfold: Blindfold | undefined;
  #playing: Promise<void> = Promise.resolve();

  constructor(setup: Setup, agent: LlmSetup, dataset: Dataset, tape?: (call: Call) => Promise<Reply>) {
    const { idleReply } = BENCHMARKS[setup.benchmark].scaffold;
    this.#blindfold = Blindfold.of({ ...setup, agent }, dataset);
    const known = this.#blindfold?.setup() ?? { ...setup, agent };
    const renderInFull = compileRoles(known.agent as LlmSetup);
    const render: Render = (role, variables) => {
      this.requests.push({ step: this.#simulation.stepsDone, role, variables });
      // A template with no system prompt is not a request, but steers the scaffold, so its text matters.
      return agent.prompts[role].system === undefined ? renderInFull(role, variables) : [];
    };
    const offline =
      'embeddingModel' in agent.options && !tape ? { options: { ...agent.options, embeddingModel: '' } } : {};
    this.#simulation = new Simulation(
      { ...setup, agent: { ...agent, ...offline } },
      dataset,
      async (call) => {
        const request = this.requests.findLast(({ role }) => role === call.role);
        if (request && call.tools) request.tools = call.tools;
        if (tape) return tape(call);
        const idle = idleReply(call.role, known.symbols, call);
        return typeof idle === 'string' ? plainReply(idle) : { ...plainReply(''), ...idle };
      },
      { render },
    );
  }

  get totalSteps(): number {
    return this.#simulation.totalSteps;
  }

  /** Writes its requests with the prompts of `agent`, as they would be sent. */
  renderer(agent: LlmSetup): Render {
    const blindfold = this.#blindfold;
    const render = compileRoles(blindfold?.prompts(agent) ?? agent);
    if (!blindfold) return render;
    return (role, variables) => blindfold.request({ messages: render(role, variables) }).messages;
  }

  /** Previews and estimates overlap, so each waits for the one before. */
  playTo(step: number): Promise<void> {
    this.#playing = this.#playing.then(async () => {
      await this.#simulation.playTo(Math.min(step, this.totalSteps));
      this.#simulation.takeLog();
    });
    return this.#playing;
  }
}
