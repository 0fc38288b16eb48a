/** A workflow's input. `version` is the coordinator's, and `order` is the engine's to read. */
export interface Ticket {
  version: string;
  order: unknown;
}

export interface Activities {
  carryOut(ticket: Ticket): Promise<unknown>;
}
