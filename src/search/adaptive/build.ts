import type { Pass } from "../../edit/pass.ts";
import {
  editFeatures,
  failureFeatures,
  needFeatures,
  stubFeatures,
  syntaxFeatures,
} from "../model/features.ts";
import { Losses } from "../model/losses.ts";
import type { Question } from "../question.ts";
import type { Attempt } from "./attempts.ts";
import type { Proposals } from "./proposals.ts";
import type { State } from "./state.ts";

/** A candidate, with what its text tells of its chance. */
export interface Built {
  readonly question: Question;
  readonly losses: Losses;
  readonly features: readonly string[];
}

export function build(proposals: Proposals, pass: Pass, question: Question): Built {
  const { document, toolkit } = proposals;
  const losses = new Losses(question.draft);
  const features = [...failureFeatures(losses, document, pass), ...editFeatures(question.draft)];
  if (proposals.hasNames(pass)) {
    toolkit.faults.guard("syntax", () => {
      features.push(...syntaxFeatures(question.draft, toolkit.tokenRuns, pass));
      features.push(...stubFeatures(question.draft, document));
      if (losses.orphansAName(document)) features.push("orphans a name");
    });
  }
  return { question, losses, features };
}

/** An attempt as its candidate, the model and the needs of `now` rate it. */
export function rerated(planned: Attempt, { losses, features: own }: Built, now: State): Attempt {
  const { pass, proposal } = planned.tracked;
  if (proposal.isProbe) return planned;
  const needed = pass.makesUpForLoss ? [] : needFeatures(losses, now.needs, pass, now.proposals);
  // An edit that is amended after each rejection gets further than its first candidate suggests.
  const features = proposal.amend ? planned.features : planned.features.concat(own, needed);
  const prediction = now.model.predict(features);
  return { ...planned, ...prediction, features, score: prediction.chance * planned.worth };
}
