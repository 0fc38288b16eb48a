import type { ClientContext } from "@agentclientprotocol/sdk";
import * as z from "zod";

const Choice = z.object({ value: z.string(), name: z.string().optional() });
const Group = z.object({ options: z.array(Choice) });

const ModelOption = z.object({
  id: z.string(),
  category: z.string().nullish(),
  currentValue: z.string(),
  options: z.array(z.union([Choice, Group])),
});

/** What agents sent before the protocol had configuration options. */
const ModelList = z.object({
  currentModelId: z.string(),
  availableModels: z.array(z.object({ modelId: z.string(), name: z.string().optional() })),
});

/** What an agent says of its models when it has opened a session. */
export const ModelSettings = z.object({
  configOptions: z.array(ModelOption.optional().catch(undefined)).optional().catch(undefined),
  models: ModelList.optional().catch(undefined),
});
type ModelSettings = z.infer<typeof ModelSettings>;

interface Menu {
  current: string;
  choices: z.infer<typeof Choice>[];
  choose(value: string): Promise<unknown>;
}

const MAX_MODELS_NAMED = 20;

/** Selects the wanted model, and returns the one that will answer, if known. Throws if it cannot be selected. */
export async function selectModel(
  agent: ClientContext,
  session: ModelSettings & { sessionId: string },
  wanted: string | undefined,
): Promise<string | undefined> {
  const menu = menuOf(agent, session);
  if (wanted === undefined || wanted === menu?.current) return menu?.current;
  if (!menu) {
    throw new Error(
      `the agent cannot be asked for the model ${wanted}: drop --model, and name it in the agent's command`,
    );
  }
  const { choices, current } = menu;
  const alike = choices.filter(({ value, name }) => name === wanted || value.endsWith(`/${wanted}`));
  const choice = choices.find(({ value }) => value === wanted) ?? (alike.length === 1 ? alike[0] : undefined);
  if (!choice) {
    const values = (alike.length > 0 ? alike : choices).map(({ value }) => value);
    const more = values.length > MAX_MODELS_NAMED ? ` and ${values.length - MAX_MODELS_NAMED} more` : "";
    throw new Error(
      `the agent has no model ${wanted}; it offers ${values.slice(0, MAX_MODELS_NAMED).join(", ")}${more}`,
    );
  }
  if (choice.value !== current) await menu.choose(choice.value);
  return choice.value;
}

function menuOf(
  agent: ClientContext,
  { sessionId, configOptions, models }: ModelSettings & { sessionId: string },
): Menu | undefined {
  const option = configOptions?.find((each) => (each?.category ?? each?.id) === "model");
  if (option) {
    return {
      current: option.currentValue,
      choices: option.options.flatMap((entry) => ("options" in entry ? entry.options : entry)),
      choose: (value) => agent.request("session/set_config_option", { sessionId, configId: option.id, value }),
    };
  }
  return (
    models && {
      current: models.currentModelId,
      choices: models.availableModels.map(({ modelId, name }) => ({ value: modelId, name })),
      choose: (modelId) => agent.request("session/set_model", { sessionId, modelId }),
    }
  );
}
