/** @import { Schemas } from './common.js' */
/** @import { Given } from './given.js' */

/** @typedef {Schemas['Role']} Role */
/** @typedef {Schemas['Permission']} Permission */
/** @typedef {Schemas['OperatorView']} Operator */
/** @typedef {Schemas['KnownOperator']} KnownOperator */
/** @typedef {Schemas['LogEntry']} LogLine */
/** @typedef {Schemas['DayStats']} DayStats */

/** @typedef {{reason?: string}} Reasoned Every write takes a reason for the log, of up to 500 characters. */

/** @typedef {Schemas['NamedPlayer']} NamedPlayer */
/** @typedef {Schemas['FoundPlayer']} FoundPlayer */
/** @typedef {Schemas['PlayerOverview']} Account */
/** @typedef {Schemas['WaysIn']} WaysIn */
/** @typedef {Schemas['MatchRecord']} MatchRecord */
/** @typedef {Schemas['RatingAdjustmentView']} RatingAdjustment */
/** @typedef {Schemas['MatchRatings']} MatchRatings */
/** @typedef {{from: string, until: string, game?: string, cursor?: string}} Outage */
/** @typedef {Schemas['ReportView']} FairPlayReport */

/** @typedef {Schemas['PlayerEntry']} PlayerEntry */
/** @typedef {Schemas['BoardEntryView']} BoardEntry */
/** @typedef {Schemas['VoidResult']} Voided */
/** @typedef {Schemas['ScoreView']} Points */
/** @typedef {Schemas['Share']} Payment */
/** @typedef {Schemas['DisputedPeriod']} DisputedPeriod */
/** @typedef {Schemas['DisputedBoard']} DisputedBoard */
/** @typedef {Schemas['ResolutionView']} Resolution */
/** @typedef {Schemas['ResolutionPreview']} ResolutionPreview */
/** @typedef {Schemas['Amounts']} Amounts */
/** @typedef {Schemas['DisputeView']} Dispute */
/** @typedef {Given<Schemas['ResolveRequest']>} Remedy */

export {};
