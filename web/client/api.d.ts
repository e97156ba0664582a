// Generated from the OpenAPI document by `npm run generate`.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description The board that a notification concerns. */
        AboutBoard: {
            /** Format: int64 */
            amountCents?: number;
            awayTeam?: string;
            boardId?: string;
            gameId?: string;
            homeTeam?: string;
            period?: components["schemas"]["PeriodName"];
        };
        /** @description The lobby that a notification invites to. */
        AboutInvite: {
            code?: string;
            /**
             * Format: date-time
             * @description When the lobby closes, unless it has filled before.
             */
            expiresAt?: string;
            game?: string;
        };
        /** @description The match that a notification concerns. */
        AboutMatch: {
            matchId?: string;
        };
        /** @description The match under `/api/play` that a notification concerns. */
        AboutPlay: {
            game?: string;
            matchId?: string;
        };
        /** @description The pool that a notification concerns. */
        AboutPool: {
            /** Format: int64 */
            amountCents?: number;
            period?: components["schemas"]["PeriodName"];
            poolId?: string;
        };
        /** @description The puzzle or the couple that a notification concerns. */
        AboutPuzzle: {
            coupleId?: string;
            puzzleId?: string;
        };
        /** @description The money that a notification concerns. */
        AboutWallet: {
            /**
             * Format: int64
             * @description Negative when money left the wallet.
             */
            amountCents?: number;
        };
        /** @description The way in that a notification concerns. */
        AboutWayIn: {
            /** @description Of the device or the passkey, or the identity's issuer. */
            label?: string;
            /**
             * @description A kind of way into an account.
             * @enum {string}
             */
            way?: "device" | "passkey" | "identity";
        };
        AdjustRatingRequest: {
            /** @description Positive to give points, negative to take them, and not 0. Without it, what the match in `reference` did is undone. */
            amount?: number | null;
            /** @description Whose rating to move. Unless given, the game of the match in `reference`, or else `sudoku`. */
            game?: string | null;
            reason?: components["schemas"]["Reason"] | null;
            /** @description The operator's own name for this adjustment, such as the id of the match that it makes up for. */
            reference: string;
        };
        AdjustmentRequest: {
            /**
             * Format: int64
             * @description Positive to put money in, negative to take it out.
             */
            amountCents: number;
            reason?: components["schemas"]["Reason"] | null;
            /** @description The operator's own name for this adjustment, such as a payment's id. */
            reference: string;
        };
        /** @description What the caller's practice bot has learnt. */
        AiProfile: {
            /** Format: double */
            errorProbability: number;
            /** Format: int32 */
            gamesPlayed: number;
            personality: components["schemas"]["Personality"];
            /**
             * Format: double
             * @description What the bot's delays are multiplied by, from 0.5 to 1.5.
             */
            speedMultiplier: number;
            /**
             * Format: double
             * @description Wrong digits a game.
             */
            userAvgErrors: number;
            userAvgSpeed: components["schemas"]["SecondsPerCell"];
            /**
             * Format: double
             * @description From 0 to 1.
             */
            userWinRate: number;
        };
        AlreadyExistsDetails: {
            /** @description The player whom an imported `uid` already signs in as. */
            linkedUid?: string;
            /** @description How the report was closed before. */
            outcome?: components["schemas"]["ReportOutcome"];
        };
        AlreadyInCoupleDetails: {
            /** @description In an import, the player who is in another couple. */
            uid?: string;
        };
        /** @description Money of one kind, over all the boards. */
        Amounts: {
            /** @description The five of them with the most, largest first. */
            largest: components["schemas"]["Share"][];
            /** @description How many players it concerns. */
            players: number;
            /** Format: int64 */
            totalCents: number;
        };
        AndroidStatement: {
            relation: string[];
            target: {
                namespace: string;
                package_name: string;
                sha256_cert_fingerprints: string[];
            };
        };
        AnnulTimeoutsRequest: {
            /** @description The `cursor` of the answer before. */
            cursor?: string | null;
            /** @description The first instant, which is included. */
            from: components["schemas"]["InputTime"];
            /** @description Every game unless given. */
            game?: string | null;
            reason?: components["schemas"]["Reason"] | null;
            /** @description The last instant, which is included. */
            until: components["schemas"]["InputTime"];
        };
        Annulment: {
            game: string;
            matchId: string;
            /** @description For each player whose record the match had gone into. */
            ratingChanges: components["schemas"]["RatingRestored"][];
        };
        Annulments: {
            /** @description False while there is a `cursor`, or `until` is under two minutes ago, since a clock that ran out may not have been noticed yet. Send the request again then. */
            complete: boolean;
            /** @description Null unless there is more. Then send the same request with it. */
            cursor: string | null;
        } & {
            /** @description The matches that this request annulled. */
            items: components["schemas"]["Annulment"][];
        };
        AnnulmentsPreview: {
            /** @description False while there is a `cursor`, or `until` is under two minutes ago, since a clock that ran out may not have been noticed yet. Send the request again then. */
            complete: boolean;
            /** @description Null unless there is more. Then send the same request with it. */
            cursor: string | null;
        } & {
            items: components["schemas"]["TimedOutMatch"][];
        };
        AppleAssociation: {
            applinks: {
                apps: string[];
                details: {
                    appID: string;
                    paths: string[];
                }[];
            };
            webcredentials: {
                apps: string[];
            };
        };
        AuditChecked: Record<string, unknown> & {
            /** Format: int64 */
            boards: number;
            /** Format: int64 */
            lines: number;
            /** Format: int64 */
            playMatches: number;
            /** Format: int64 */
            playRatings: number;
            /** Format: int64 */
            ratings: number;
            /** Format: int64 */
            wallets: number;
        };
        /** @description One step of the audit. */
        AuditPage: {
            checked: components["schemas"]["AuditChecked"];
            /** @description Where the next step starts, or null at the end. */
            cursor: string | null;
            /** @description The mismatches that this step found. The books are in order if no page has any. */
            items: components["schemas"]["Finding"][];
            totals: components["schemas"]["AuditTotals"] | null;
        };
        /** @description Adjustments and sponsored prizes must equal balances, holdings, rake and what was moving. */
        AuditTotals: {
            /**
             * Format: int64
             * @description What the operator has put into wallets, less what they have taken out.
             */
            adjustmentsCents: number;
            /** Format: int64 */
            balancesCents: number;
            /**
             * Format: int64
             * @description What boards hold.
             */
            heldCents: number;
            /**
             * Format: int64
             * @description What went from boards to wallets, less what went the other way, between the reading of the
             *     one and of the other. It is 0 when nobody plays.
             */
            movingCents: number;
            /** Format: int64 */
            rakeCents: number;
            /**
             * Format: int64
             * @description What free boards have paid, and what corrections have paid and not taken back.
             */
            sponsoredCents: number;
        };
        /** Format: int64 */
        BalanceCents: number;
        BlockedPlayer: {
            /** Format: date-time */
            blockedAt: string;
            displayName: string;
            uid: string;
        };
        /** @description Those whom a player has blocked, newest first. */
        BlockedPlayers: components["schemas"]["BlockedPlayer"][];
        /** @description One purchase on a board. */
        BoardEntryView: {
            /** Format: int64 */
            amountCents: number;
            displayName: string;
            /** @description Its number on this board, from 0. */
            entry: number;
            indexes: number[];
            /** Format: date-time */
            timestamp: string;
            uid: string;
            /** Format: date-time */
            voidedAt: string | null;
        };
        /**
         * @description A sold-out board stays `open` for the moment until its draw. `refunding` is the time between
         *     freezing a board and its last refund.
         * @enum {string}
         */
        BoardStatusName: "open" | "full" | "active" | "closed" | "refunding" | "refunded";
        /** @description A board. */
        BoardView: {
            autoRenew: boolean;
            /** @description Each row's digit; null before the draw. */
            away_numbers: string[] | null;
            boardId: string;
            /** Format: date-time */
            createdAt: string;
            /** @description The SHA-256 of `drawSeed`. */
            drawCommitment: string;
            /** @description Null before the draw. */
            drawSeed: string | null;
            gameId: string;
            guestsAllowed: boolean;
            /** @description Each column's digit; null before the draw. */
            home_numbers: string[] | null;
            nextBoardId: string | null;
            payReversed: boolean;
            payoutBps: components["schemas"]["ByPeriod"];
            /** Format: int64 */
            priceCents: number;
            /**
             * Format: int64
             * @description A free board's prize pool.
             */
            prizeCents: number;
            /** @description What each period pays, in cents. */
            prizes: components["schemas"]["ByPeriod"];
            /** Format: int64 */
            rakeBps: number;
            refundReason: components["schemas"]["RefundReasonName"] | null;
            /** @description The squares that are sold, in order. */
            selected_indexes: number[];
            status: components["schemas"]["BoardStatusName"];
            winners: components["schemas"]["WinnersView"];
        };
        /**
         * @description Whether a puzzle ends or pauses once neither player has a flip left.
         * @enum {string}
         */
        BothOut: "end" | "wait";
        /** @description A number for each period. */
        ByPeriod: {
            /** Format: int64 */
            final: number;
            /** Format: int64 */
            q1: number;
            /** Format: int64 */
            q2: number;
            /** Format: int64 */
            q3: number;
        };
        /** @description One value for each seat. */
        BySeat_Option_String: {
            player1: null | string;
            player2: null | string;
        };
        /** @description One value for each seat. */
        BySeat_Option_u32: {
            player1: null | number;
            player2: null | number;
        };
        /** @description One value for each seat. */
        BySeat_i32: {
            /** Format: int32 */
            player1: number;
            /** Format: int32 */
            player2: number;
        };
        /** @description One value for each seat. */
        BySeat_u32: {
            /** Format: int32 */
            player1: number;
            /** Format: int32 */
            player2: number;
        };
        /** @description A callable's error. */
        CallableErrorBody: {
            error: {
                details: components["schemas"]["CallableErrorDetails"];
                /** @description The cause, in words. */
                message: string;
                status: components["schemas"]["ErrorStatus"];
            };
        };
        CallableErrorDetails: {
            code: components["schemas"]["ErrorCode"];
        } & ({
            /** @enum {string} */
            code: "ABORTED";
        } | ({
            /** @enum {string} */
            code: "ALREADY_EXISTS";
        } & components["schemas"]["AlreadyExistsDetails"]) | ({
            /** @enum {string} */
            code: "ALREADY_IN_COUPLE";
        } & components["schemas"]["AlreadyInCoupleDetails"]) | {
            /** @enum {string} */
            code: "BLOCKED";
        } | {
            /** @enum {string} */
            code: "BOARD_FULL";
        } | ({
            /** @enum {string} */
            code: "CARD_ALREADY_MATCHED";
        } & components["schemas"]["CardAlreadyMatchedDetails"]) | ({
            /** @enum {string} */
            code: "FAILED_PRECONDITION";
        } & components["schemas"]["FailedPreconditionDetails"]) | {
            /** @enum {string} */
            code: "FREE_BOARD_LIMIT";
        } | {
            /** @enum {string} */
            code: "GAME_NOT_ACTIVE";
        } | ({
            /** @enum {string} */
            code: "GAME_STARTED";
        } & components["schemas"]["GameStartedDetails"]) | {
            /** @enum {string} */
            code: "GAME_SWITCHED_OFF";
        } | {
            /** @enum {string} */
            code: "GUESTS_NOT_ALLOWED";
        } | ({
            /** @enum {string} */
            code: "INSUFFICIENT_BALANCE";
        } & components["schemas"]["InsufficientBalanceDetails"]) | ({
            /** @enum {string} */
            code: "INSUFFICIENT_FLIPS";
        } & components["schemas"]["InsufficientFlipsDetails"]) | {
            /** @enum {string} */
            code: "INTERNAL";
        } | {
            /** @enum {string} */
            code: "INVALID_ARGUMENT";
        } | ({
            /** @enum {string} */
            code: "INVALID_CARDS";
        } & components["schemas"]["InvalidCardsDetails"]) | {
            /** @enum {string} */
            code: "INVALID_CODE";
        } | {
            /** @enum {string} */
            code: "LOBBY_FULL";
        } | {
            /** @enum {string} */
            code: "MATCH_TOO_LARGE";
        } | ({
            /** @enum {string} */
            code: "MISSING_FIELDS";
        } & components["schemas"]["MissingFieldsDetails"]) | {
            /** @enum {string} */
            code: "NAME_LOCKED";
        } | {
            /** @enum {string} */
            code: "NOT_ENOUGH_PLAYERS";
        } | {
            /** @enum {string} */
            code: "NOT_FOUND";
        } | {
            /** @enum {string} */
            code: "NOT_HOST";
        } | {
            /** @enum {string} */
            code: "NOT_RANKED";
        } | ({
            /** @enum {string} */
            code: "NOT_YOUR_TURN";
        } & components["schemas"]["NotYourTurnDetails"]) | {
            /** @enum {string} */
            code: "NO_COUPLE";
        } | ({
            /** @enum {string} */
            code: "NO_SHOW_WAIT";
        } & components["schemas"]["NoShowWaitDetails"]) | {
            /** @enum {string} */
            code: "OPPONENT_NOT_IDLE";
        } | {
            /** @enum {string} */
            code: "OWN_INVITE";
        } | {
            /** @enum {string} */
            code: "OWN_LOBBY";
        } | ({
            /** @enum {string} */
            code: "PERMISSION_DENIED";
        } & components["schemas"]["PermissionDeniedDetails"]) | {
            /** @enum {string} */
            code: "POOL_CLOSED";
        } | {
            /** @enum {string} */
            code: "POOL_LOCKED";
        } | ({
            /** @enum {string} */
            code: "POOL_NAME_TAKEN";
        } & components["schemas"]["PoolNameTakenDetails"]) | {
            /** @enum {string} */
            code: "POOL_TOO_LARGE";
        } | {
            /** @enum {string} */
            code: "PUZZLE_NOT_FOUND";
        } | {
            /** @enum {string} */
            code: "REMOVED_FROM_LOBBY";
        } | {
            /** @enum {string} */
            code: "REPLAY_UNAVAILABLE";
        } | {
            /** @enum {string} */
            code: "RESOURCE_EXHAUSTED";
        } | {
            /** @enum {string} */
            code: "SEAT_AWAY";
        } | {
            /** @enum {string} */
            code: "SEAT_TAKEN";
        } | ({
            /** @enum {string} */
            code: "SQUARES_TAKEN";
        } & components["schemas"]["SquaresTakenDetails"]) | ({
            /** @enum {string} */
            code: "STALE_TURN";
        } & components["schemas"]["StaleTurnDetails"]) | ({
            /** @enum {string} */
            code: "SUSPENDED";
        } & components["schemas"]["SuspendedDetails"]) | {
            /** @enum {string} */
            code: "TOO_MANY_BLOCKS";
        } | {
            /** @enum {string} */
            code: "TOO_MANY_INTERRUPTIONS";
        } | {
            /** @enum {string} */
            code: "TOO_MANY_MATCHES";
        } | {
            /** @enum {string} */
            code: "TOO_MANY_POOLS";
        } | {
            /** @enum {string} */
            code: "TOO_MANY_SQUARES";
        } | ({
            /** @enum {string} */
            code: "TURN_EXPIRED";
        } & components["schemas"]["TurnExpiredDetails"]) | ({
            /** @enum {string} */
            code: "UNAUTHENTICATED";
        } & components["schemas"]["UnauthenticatedDetails"]) | {
            /** @enum {string} */
            code: "UNAVAILABLE";
        });
        /** @description A callable's answer. */
        Callable_CreateLobbyResult: {
            result: components["schemas"]["CreateLobbyResult"];
        };
        /** @description A callable's answer. */
        Callable_EnterBoardResult: {
            result: components["schemas"]["EnterBoardResult"];
        };
        /** @description A callable's answer. */
        Callable_JoinLobbyResult: {
            result: components["schemas"]["JoinLobbyResult"];
        };
        /** @description A callable's answer. */
        Callable_SearchResult: {
            result: components["schemas"]["SearchResult"];
        };
        /** @description A callable's answer. */
        Callable_SelectionsResult: {
            result: components["schemas"]["SelectionsResult"];
        };
        /** @description A callable's answer. */
        Callable_UpdateEloResult: {
            result: components["schemas"]["UpdateEloResult"];
        };
        CancelResult: {
            /** @description Null unless it was too late, and the caller is in this ranked match. */
            matchId: string | null;
        };
        CardAlreadyMatchedDetails: {
            cardId: string;
        };
        /** @enum {string} */
        CardStatus: "hidden" | "matched";
        CardView: {
            /** @description Null while the card is face down. */
            emoji: string | null;
            id: string;
            matchedBy: string | null;
            /** @description Null while the card is face down. */
            pairId: string | null;
            /** Format: int32 */
            position: number;
            status: components["schemas"]["CardStatus"];
        };
        CheckPlan: {
            alarmSubscribers: components["schemas"]["Subscribers"] | null;
            /** @description The `CorsOrigins` parameter. */
            corsOrigins: string;
            hasPhonePush: boolean;
            hasScoreFeed: boolean;
            /** @description As it reached the function. */
            id: string;
            /** @description Where to hear the answers. It is good for a minute. */
            socketUrl: string;
        };
        /** @description An id for a game or a board: 1 to 64 letters, digits, `-`, `_`, `.` or `:`, starting with a letter or digit. */
        ChosenId: string;
        /** @description Seat `by` wins at `expiresAt`, unless the other moves or says `here` first. */
        ClaimView: {
            by: components["schemas"]["Seat"];
            /** Format: date-time */
            expiresAt: string;
        };
        CloseReportRequest: {
            outcome: components["schemas"]["ReportOutcome"];
            reason?: components["schemas"]["Reason"] | null;
        };
        ClosingView: {
            operator: string;
            reason: string | null;
            /** Format: date-time */
            timestamp: string;
        };
        CookieCleared: {
            /** @description Always true. */
            success: boolean;
        };
        /** @description Names one of the pool's `people`. */
        CorrectNameRequest: {
            /** @description In place of `name`, for anyone. Unlike a name, it never changes. */
            holder?: string | null;
            /** @description As `people` has it. */
            name?: string | null;
            newName: string;
            /** @description In place of `name`, for a player. */
            uid?: string | null;
        };
        CoupleInvite: {
            code: string;
            /** Format: date-time */
            expiresAt: string;
        };
        CoupleLeft: {
            success: boolean;
        };
        CoupleToImport: {
            coupleId: string;
            /** @description The points that they bring. What they have earned here is added to it. */
            lovePoints?: number | null;
            /** @description One partner's uid. They need not have signed in yet. */
            user1Id: string;
            /** @description The other's. */
            user2Id: string;
        };
        CoupleView: {
            coupleId: string;
            /** Format: int64 */
            lovePoints: number;
            partnerId: string;
            partnerName: string;
            /**
             * Format: int64
             * @description How soon flips come back. Present only if that is not five hours.
             */
            rechargeSeconds?: number;
        };
        CreateBoardRequest: {
            /** @description Whether a full board opens another like it. */
            autoRenew?: boolean | null;
            boardId?: components["schemas"]["ChosenId"] | null;
            gameId: string;
            /** @description Whether guests may enter a free board. */
            guestsAllowed?: boolean | null;
            /** @description Whether the reversed coordinate shares each prize. */
            payReversed?: boolean | null;
            payoutBps?: components["schemas"]["ByPeriod"] | null;
            /**
             * Format: int64
             * @description What a square costs; 0 makes a free board.
             */
            priceCents: number;
            /**
             * Format: int64
             * @description A free board's prize pool.
             */
            prizeCents?: number | null;
            /**
             * Format: int64
             * @description The operator's share of the pot, in basis points; 0 unless given.
             */
            rakeBps?: number | null;
            reason?: components["schemas"]["Reason"] | null;
        };
        CreateGameRequest: {
            awayTeam: string;
            gameId?: components["schemas"]["ChosenId"] | null;
            homeTeam: string;
            reason?: components["schemas"]["Reason"] | null;
            startTime: components["schemas"]["InputTime"];
        };
        CreateLobbyRequest: {
            difficulty: components["schemas"]["Difficulty"];
            displayName?: components["schemas"]["DisplayName"] | null;
        };
        CreateLobbyResult: {
            deepLink: string;
            /** @description The same as `matchCode`. */
            inviteCode: string;
            inviteUrl: string;
            matchCode: string;
            matchId: string;
        };
        CreatePlayMatchRequest: {
            /** @description 0 unless given. */
            bots?: number | null;
            clock?: components["schemas"]["PlayClockRequest"] | null;
            /** @description Whether strangers are shown the lobby: false unless given. */
            open?: boolean | null;
            /** @description Any text of the caller's own. A repeat with it gets the first match. */
            requestId?: string | null;
            /** @description How many play, the bots included. Unless given, as few as can. */
            seats?: number | null;
            /** @description In the game's own terms. */
            settings?: unknown;
        };
        /** @description It takes either `gameId` or `game`. */
        CreatePoolRequest: {
            /** @description Whether the last square brings the draw. Unless so, a full pool waits for its host or for kick-off. */
            drawWhenFull?: boolean | null;
            game?: components["schemas"]["OwnGame"] | null;
            /** @description A listed game, whose score the pool follows. */
            gameId?: string | null;
            maxSquaresEach?: number | null;
            name: string;
            newNumbersEachPeriod?: boolean | null;
            /** @description For everyone who has the link, such as how to pay. */
            note?: string | null;
            /** @description Whether the reversed coordinate shares each prize. */
            payReversed?: boolean | null;
            payoutBps?: components["schemas"]["ByPeriod"] | null;
            /** @description What a square costs: 0 unless given. */
            priceCents?: number | null;
            /** @description Any text of the caller's own. A repeat with it gets the first pool. */
            requestId?: string | null;
            unsold?: components["schemas"]["UnsoldName"] | null;
        };
        /** @description A callable's request. */
        Data_CreateLobbyRequest: {
            data: components["schemas"]["CreateLobbyRequest"];
        };
        /** @description A callable's request. */
        Data_EnterBoardRequest: {
            data: components["schemas"]["EnterBoardRequest"];
        };
        /** @description A callable's request. */
        Data_JoinLobbyRequest: {
            data: components["schemas"]["JoinLobbyRequest"];
        };
        /** @description A callable's request. */
        Data_SearchRequest: {
            data: components["schemas"]["SearchRequest"];
        };
        /** @description A callable's request. */
        Data_SelectionsRequest: {
            data: components["schemas"]["SelectionsRequest"];
        };
        /** @description A callable's request. */
        Data_UpdateEloRequest: {
            data: components["schemas"]["UpdateEloRequest"];
        };
        DayStats: {
            /**
             * Format: date
             * @description In UTC.
             */
            date: string;
        } & {
            /** Format: int64 */
            activePlayers: number;
            /** Format: int64 */
            entries: number;
            /** Format: int64 */
            entryCents: number;
            /** Format: int64 */
            gamesPlayed: number;
            /** Format: int64 */
            matches: number;
            /** Format: int64 */
            newPlayers: number;
            /** Format: int64 */
            payoutCents: number;
            /** Format: int64 */
            payouts: number;
            /** Format: int64 */
            playMatches: number;
            /** Format: int64 */
            puzzles: number;
        };
        DeviceCode: {
            code: string;
            /** Format: date-time */
            expiresAt: string;
            qr: components["schemas"]["QrCode"];
            /** @description Opens the browser app, which asks before it uses the code. No server is sent what follows its `#`. */
            url: string;
        };
        DeviceCodeOwner: {
            displayName: string;
            uid: string;
        };
        DeviceCodeQuestion: {
            code: string;
        };
        DeviceList: {
            /** @description The last to be registered comes first. */
            items: components["schemas"]["DeviceView"][];
            muted: components["schemas"]["MutedTypes"];
        };
        DeviceRegistration: {
            /** @description The registration token that Firebase Cloud Messaging gave the app. An APNs or Expo token is refused. */
            token: string;
        };
        DeviceRemoved: {
            /** @description Always true. */
            success: boolean;
        };
        DeviceSignIn: {
            code: string;
            label?: components["schemas"]["DisplayName"] | null;
        };
        DeviceView: {
            deviceId: string;
            /**
             * Format: date-time
             * @description Since when every message to it has failed, if the last one did.
             */
            failingSince?: string;
            /**
             * Format: date-time
             * @description When FCM first took a message for its token, if it has.
             */
            firstRungAt?: string;
            /**
             * Format: date-time
             * @description When it was last registered.
             */
            registeredAt: string;
            /** @description Left out of the export that an operator gets. */
            token?: string;
        };
        /**
         * @description How hard a Sudoku is.
         * @enum {string}
         */
        Difficulty: "easy" | "medium" | "hard" | "expert";
        /**
         * @description What others call a player: 1 to 50 characters in any script, with no control characters.
         *     One at least can be seen, and it does not look like "Former player".
         */
        DisplayName: string;
        DisputeView: {
            /** @description Where the next boards start, or null at the end. */
            cursor: string | null;
            game: components["schemas"]["GameView"];
            /** @description The boards that have paid anything, oldest first. */
            items: components["schemas"]["DisputedBoard"][];
            resolution: components["schemas"]["ResolutionView"] | null;
            /** @description Names the scores as they are now. Send it with a resolution. */
            version: string;
        };
        /** @description What one board has paid, beside what it should have. */
        DisputedBoard: {
            boardId: string;
            /** @description Every period that it has paid. */
            periods: components["schemas"]["DisputedPeriod"][];
        };
        DisputedPeriod: {
            /** @description A resolution has changed its winners. */
            corrected: boolean;
            /** @description What players have had for it, less what was taken back. */
            paid: components["schemas"]["Share"][];
            period: components["schemas"]["PeriodName"];
            /**
             * @description Present, and true, if a resolution has left it as it was paid. No later one moves its money
             *     unless its score changes again.
             */
            resolved?: boolean;
            scoreNow: components["schemas"]["ScoreView"] | null;
            /** @description The score that it was paid on, or last corrected to. */
            scorePaid: components["schemas"]["ScoreView"];
            /** @description What `scoreNow` pays. */
            shouldHaveBeen: components["schemas"]["Share"][];
            /** @description `scoreNow` wins another square than `scorePaid`. */
            wrong: boolean;
        };
        DocumentDeleted: {
            /** @description Always true. */
            success: boolean;
        };
        /** @description A document in a player's export. */
        DocumentExport: {
            name: string;
            /** Format: date-time */
            updatedAt: string;
            value: unknown;
        };
        DocumentSaved: {
            /** @description The same as the `ETag` header. */
            etag: string;
            name: string;
        };
        DocumentToImport: {
            /** @description The document as JSON text, which is saved exactly so. */
            json: string;
            name: string;
        };
        /** @description A player's documents, by name. */
        Documents: components["schemas"]["DocumentExport"][];
        EnterBoardRequest: {
            boardId: string;
            /** @description One square's index. It is read only if there is no `selectedSquareIndexes`. */
            selectedNumber?: number | null;
            /** @description Different whole numbers from 0 to 99. Required, unless there is a `selectedNumber`. */
            selectedSquareIndexes?: number[] | null;
        };
        EnterBoardResult: {
            /** Format: int64 */
            balanceCents: number;
            /** @description The squares that were asked for, in index order. */
            squares: components["schemas"]["SquareView"][];
            success: boolean;
        };
        ErrorBody: {
            error: components["schemas"]["ErrorCode"];
            /** @description The cause, in words. */
            message: string;
            /** @description Always false. */
            success: boolean;
        } & ({
            /** @enum {string} */
            error: "ABORTED";
        } | ({
            /** @enum {string} */
            error: "ALREADY_EXISTS";
        } & components["schemas"]["AlreadyExistsDetails"]) | ({
            /** @enum {string} */
            error: "ALREADY_IN_COUPLE";
        } & components["schemas"]["AlreadyInCoupleDetails"]) | {
            /** @enum {string} */
            error: "BLOCKED";
        } | {
            /** @enum {string} */
            error: "BOARD_FULL";
        } | ({
            /** @enum {string} */
            error: "CARD_ALREADY_MATCHED";
        } & components["schemas"]["CardAlreadyMatchedDetails"]) | ({
            /** @enum {string} */
            error: "FAILED_PRECONDITION";
        } & components["schemas"]["FailedPreconditionDetails"]) | {
            /** @enum {string} */
            error: "FREE_BOARD_LIMIT";
        } | {
            /** @enum {string} */
            error: "GAME_NOT_ACTIVE";
        } | ({
            /** @enum {string} */
            error: "GAME_STARTED";
        } & components["schemas"]["GameStartedDetails"]) | {
            /** @enum {string} */
            error: "GAME_SWITCHED_OFF";
        } | {
            /** @enum {string} */
            error: "GUESTS_NOT_ALLOWED";
        } | ({
            /** @enum {string} */
            error: "INSUFFICIENT_BALANCE";
        } & components["schemas"]["InsufficientBalanceDetails"]) | ({
            /** @enum {string} */
            error: "INSUFFICIENT_FLIPS";
        } & components["schemas"]["InsufficientFlipsDetails"]) | {
            /** @enum {string} */
            error: "INTERNAL";
        } | {
            /** @enum {string} */
            error: "INVALID_ARGUMENT";
        } | ({
            /** @enum {string} */
            error: "INVALID_CARDS";
        } & components["schemas"]["InvalidCardsDetails"]) | {
            /** @enum {string} */
            error: "INVALID_CODE";
        } | {
            /** @enum {string} */
            error: "LOBBY_FULL";
        } | {
            /** @enum {string} */
            error: "MATCH_TOO_LARGE";
        } | ({
            /** @enum {string} */
            error: "MISSING_FIELDS";
        } & components["schemas"]["MissingFieldsDetails"]) | {
            /** @enum {string} */
            error: "NAME_LOCKED";
        } | {
            /** @enum {string} */
            error: "NOT_ENOUGH_PLAYERS";
        } | {
            /** @enum {string} */
            error: "NOT_FOUND";
        } | {
            /** @enum {string} */
            error: "NOT_HOST";
        } | {
            /** @enum {string} */
            error: "NOT_RANKED";
        } | ({
            /** @enum {string} */
            error: "NOT_YOUR_TURN";
        } & components["schemas"]["NotYourTurnDetails"]) | {
            /** @enum {string} */
            error: "NO_COUPLE";
        } | ({
            /** @enum {string} */
            error: "NO_SHOW_WAIT";
        } & components["schemas"]["NoShowWaitDetails"]) | {
            /** @enum {string} */
            error: "OPPONENT_NOT_IDLE";
        } | {
            /** @enum {string} */
            error: "OWN_INVITE";
        } | {
            /** @enum {string} */
            error: "OWN_LOBBY";
        } | ({
            /** @enum {string} */
            error: "PERMISSION_DENIED";
        } & components["schemas"]["PermissionDeniedDetails"]) | {
            /** @enum {string} */
            error: "POOL_CLOSED";
        } | {
            /** @enum {string} */
            error: "POOL_LOCKED";
        } | ({
            /** @enum {string} */
            error: "POOL_NAME_TAKEN";
        } & components["schemas"]["PoolNameTakenDetails"]) | {
            /** @enum {string} */
            error: "POOL_TOO_LARGE";
        } | {
            /** @enum {string} */
            error: "PUZZLE_NOT_FOUND";
        } | {
            /** @enum {string} */
            error: "REMOVED_FROM_LOBBY";
        } | {
            /** @enum {string} */
            error: "REPLAY_UNAVAILABLE";
        } | {
            /** @enum {string} */
            error: "RESOURCE_EXHAUSTED";
        } | {
            /** @enum {string} */
            error: "SEAT_AWAY";
        } | {
            /** @enum {string} */
            error: "SEAT_TAKEN";
        } | ({
            /** @enum {string} */
            error: "SQUARES_TAKEN";
        } & components["schemas"]["SquaresTakenDetails"]) | ({
            /** @enum {string} */
            error: "STALE_TURN";
        } & components["schemas"]["StaleTurnDetails"]) | ({
            /** @enum {string} */
            error: "SUSPENDED";
        } & components["schemas"]["SuspendedDetails"]) | {
            /** @enum {string} */
            error: "TOO_MANY_BLOCKS";
        } | {
            /** @enum {string} */
            error: "TOO_MANY_INTERRUPTIONS";
        } | {
            /** @enum {string} */
            error: "TOO_MANY_MATCHES";
        } | {
            /** @enum {string} */
            error: "TOO_MANY_POOLS";
        } | {
            /** @enum {string} */
            error: "TOO_MANY_SQUARES";
        } | ({
            /** @enum {string} */
            error: "TURN_EXPIRED";
        } & components["schemas"]["TurnExpiredDetails"]) | ({
            /** @enum {string} */
            error: "UNAUTHENTICATED";
        } & components["schemas"]["UnauthenticatedDetails"]) | {
            /** @enum {string} */
            error: "UNAVAILABLE";
        });
        /**
         * @description A stable name for what went wrong. Later releases add more.
         * @enum {string}
         */
        ErrorCode: "ABORTED" | "ALREADY_EXISTS" | "ALREADY_IN_COUPLE" | "BLOCKED" | "BOARD_FULL" | "CARD_ALREADY_MATCHED" | "FAILED_PRECONDITION" | "FREE_BOARD_LIMIT" | "GAME_NOT_ACTIVE" | "GAME_STARTED" | "GAME_SWITCHED_OFF" | "GUESTS_NOT_ALLOWED" | "INSUFFICIENT_BALANCE" | "INSUFFICIENT_FLIPS" | "INTERNAL" | "INVALID_ARGUMENT" | "INVALID_CARDS" | "INVALID_CODE" | "LOBBY_FULL" | "MATCH_TOO_LARGE" | "MISSING_FIELDS" | "NAME_LOCKED" | "NOT_ENOUGH_PLAYERS" | "NOT_FOUND" | "NOT_HOST" | "NOT_RANKED" | "NOT_YOUR_TURN" | "NO_COUPLE" | "NO_SHOW_WAIT" | "OPPONENT_NOT_IDLE" | "OWN_INVITE" | "OWN_LOBBY" | "PERMISSION_DENIED" | "POOL_CLOSED" | "POOL_LOCKED" | "POOL_NAME_TAKEN" | "POOL_TOO_LARGE" | "PUZZLE_NOT_FOUND" | "REMOVED_FROM_LOBBY" | "REPLAY_UNAVAILABLE" | "RESOURCE_EXHAUSTED" | "SEAT_AWAY" | "SEAT_TAKEN" | "SQUARES_TAKEN" | "STALE_TURN" | "SUSPENDED" | "TOO_MANY_BLOCKS" | "TOO_MANY_INTERRUPTIONS" | "TOO_MANY_MATCHES" | "TOO_MANY_POOLS" | "TOO_MANY_SQUARES" | "TURN_EXPIRED" | "UNAUTHENTICATED" | "UNAVAILABLE";
        /**
         * @description The kind of a failure, under the names of the callable protocol.
         * @enum {string}
         */
        ErrorStatus: "INVALID_ARGUMENT" | "FAILED_PRECONDITION" | "UNAUTHENTICATED" | "PERMISSION_DENIED" | "NOT_FOUND" | "ALREADY_EXISTS" | "ABORTED" | "RESOURCE_EXHAUSTED" | "INTERNAL" | "UNAVAILABLE";
        Export: {
            /**
             * @description Null unless the export is too large for one answer. The next part has the same shape, and
             *     its lists go on where these stop.
             */
            cursor: string | null;
            /** Format: date-time */
            exportedAt: string;
        } & {
            blocks: components["schemas"]["BlockedPlayers"];
            devices: components["schemas"]["ExportedDevices"];
            documents: components["schemas"]["Documents"];
            invitesSent: components["schemas"]["SentInvites"];
            memoryFlip: components["schemas"]["MemoryExport"];
            mutedTopics: components["schemas"]["MutedTopics"];
            mutedTypes: components["schemas"]["MutedTypes"];
            noShows: components["schemas"]["MissedMatches"];
            notifications: components["schemas"]["Inbox"];
            operatorActions: components["schemas"]["OperatorActions"];
            passkeys: components["schemas"]["ExportedPasskeys"];
            play: components["schemas"]["PlayExport"];
            pools: components["schemas"]["PoolsExport"];
            profile: components["schemas"]["PlayerExport"];
            reports: components["schemas"]["ReportsExport"];
            sessions: components["schemas"]["ExportedSessions"];
            squares: components["schemas"]["SquaresExport"];
            sudoku: components["schemas"]["SudokuExport"];
            wallet: components["schemas"]["WalletExport"];
        };
        /** @description A player's devices, the last to be registered first. */
        ExportedDevices: components["schemas"]["DeviceView"][];
        ExportedMatch: components["schemas"]["MatchSummary"] & {
            /** @description The player's own moves. */
            moves: components["schemas"]["MatchMove"][];
        };
        ExportedPasskeys: components["schemas"]["PasskeyView"][];
        ExportedSessions: components["schemas"]["SessionView"][];
        FailedPreconditionDetails: {
            /**
             * Format: int64
             * @description The balance that stands in the way of deleting the player.
             */
            balanceCents?: number;
            /** @description The boards that stand in the way of deleting the player. */
            boardIds?: string[];
            /** @description Selling resumes if the report of a start or a cancellation is taken back. */
            paused?: boolean;
        };
        /** @description Something that does not add up. */
        Finding: {
            problem: string;
            /** @description `wallet UID`, `board ID`, `rating UID`, `rating UID in GAME`, `item KEY` or `total`. */
            subject: string;
        };
        FlipOutcome: {
            card: components["schemas"]["CardView"];
            success: boolean;
        };
        FlipRequest: {
            /** @example card_3 */
            cardId: string;
            /** @example puzzle_2026-02-14 */
            puzzleId: string;
            /** @description The turn that this is meant for, so that a late copy cannot commit the caller in another. */
            turnNumber?: number | null;
        };
        /**
         * @description A player, as a search shows them. It holds nothing that a game changes, so games do not write
         *     it, and a page of results reads no profiles.
         */
        FoundPlayer: {
            /** Format: date-time */
            createdAt: string;
            displayName: string;
            isGuest: boolean;
            isSuspended: boolean;
            uid: string;
        };
        FoundPlayers: {
            /** @description False while the players of an earlier release are still being indexed. */
            complete: boolean;
            /** @description Where the next page starts, or null at the end. */
            cursor: string | null;
            items: components["schemas"]["FoundPlayer"][];
        };
        /** @enum {string} */
        GamePhase: "active" | "completed";
        GameStartedDetails: {
            /** @description Selling resumes if the report of a start or a cancellation is taken back. */
            paused?: boolean;
        };
        /** @enum {string} */
        GameStatusName: "scheduled" | "live" | "final" | "postponed" | "cancelled";
        /** @description A football game. */
        GameView: {
            /** @description Points by period, overtime from the fifth on. */
            away: number[];
            awayTeam: string;
            /** @description A score was corrected after a board had paid. */
            disputed: boolean;
            /** @description Send this as `If-Match` with a score, and no newer one is overwritten. */
            etag: string;
            gameId: string;
            /** @description Points by period, overtime from the fifth on. */
            home: number[];
            homeTeam: string;
            /** Format: int32 */
            periodsCompleted: number;
            /** Format: date-time */
            startTime: string;
            /** @description Present, and true, while the game has no start time and `startTime` is a placeholder. */
            startTimeUnknown?: boolean;
            status: components["schemas"]["GameStatusName"];
            /** @description Present, and true, while a reported start, start time or cancellation may yet be taken back. */
            unconfirmed?: boolean;
        };
        GiveNameRequest: {
            displayName: components["schemas"]["DisplayName"];
            /** @description Whether only an operator can change it from now on: false unless given. */
            locked?: boolean | null;
            reason?: components["schemas"]["Reason"] | null;
        };
        GuestRequest: {
            /**
             * @description From a page of the API's own origin: answer with the session in the browser's cookie if it is
             *     still open, and otherwise put the new guest's there.
             */
            cookie?: boolean | null;
            displayName?: components["schemas"]["DisplayName"] | null;
            label?: components["schemas"]["DisplayName"] | null;
        };
        Health: {
            status: string;
            version: string;
        };
        /** @description What the answer to an operator's write gains, if its body had fields that were not read. */
        IgnoredFields: {
            /** @description Up to 100 of them, such as `onlineStats.streak`. */
            ignoredFields?: string[];
        };
        ImportCoupleRequest: {
            /** @description The points that they bring. What they have earned here is added to it. */
            lovePoints?: number | null;
            reason?: components["schemas"]["Reason"] | null;
            /** @description One partner's uid. They need not have signed in yet. */
            user1Id: string;
            /** @description The other's. */
            user2Id: string;
        };
        ImportCouplesRequest: {
            couples: components["schemas"]["CoupleToImport"][];
            reason?: components["schemas"]["Reason"] | null;
        };
        ImportOutcome: {
            /** @description The fields that stay as they were changed here, such as `displayName` or `documents.settings`. */
            kept: string[];
            /** @description Why it was skipped or refused, or that it lifted a suspension. */
            message: string | null;
            status: components["schemas"]["ImportStatus"];
        };
        ImportPlayerRequest: {
            displayName?: components["schemas"]["DisplayName"] | null;
            onlineStats?: components["schemas"]["ImportedStats"] | null;
            profile?: components["schemas"]["ImportedProfile"] | null;
            reason?: components["schemas"]["Reason"] | null;
        };
        ImportPlayersRequest: {
            players: components["schemas"]["PlayerToImport"][];
            reason?: components["schemas"]["Reason"] | null;
        };
        ImportResults: {
            /** @description One for each record, in their order. */
            results: components["schemas"]["ImportOutcome"][];
        };
        /**
         * @description `skipped` is a record whose player has deleted their account, or whose couple has parted.
         *     `refused` is one that the operator has to look into. Neither changes anything.
         * @enum {string}
         */
        ImportStatus: "imported" | "unchanged" | "skipped" | "refused";
        ImportedCouple: {
            coupleId: string;
            /** Format: int64 */
            lovePoints: number;
            /** @description The uid that sorts first. */
            user1Id: string;
            user2Id: string;
        };
        /** @description Where a Firebase app's user record has the name. */
        ImportedProfile: {
            /** @description Counts if there is no `displayName` beside `profile`. An empty one means none. */
            displayName?: string | null;
            /** @description Whether they are shown as a guest until their first sign-in, whose token then decides. */
            isAnonymous?: boolean | null;
        };
        /** @description A count that is left out is 0, and a rating 1000. */
        ImportedStats: {
            /** @description Counts if there is no `elo`. */
            currentElo?: number | null;
            draws?: number | null;
            elo?: number | null;
            /** @description At least the sum of the other counts, and that sum if left out. */
            gamesPlayed?: number | null;
            losses?: number | null;
            /** @description Counts if there is no `gamesPlayed`. */
            totalMatches?: number | null;
            wins?: number | null;
        };
        /** @description A player's notifications, newest first. */
        Inbox: components["schemas"]["NotificationView"][];
        InboxPage: components["schemas"]["Page_NotificationView"] & components["schemas"]["Unread"];
        InboxPush: {
            notification: components["schemas"]["NotificationView"];
            /** @enum {string} */
            type: "notification";
        };
        /**
         * Format: date-time
         * @description A time in ISO 8601 with a zone. Seconds may be left out.
         */
        InputTime: string;
        InsufficientBalanceDetails: {
            /** Format: int64 */
            balanceCents: number;
            /**
             * Format: int64
             * @description The whole debit.
             */
            neededCents: number;
        };
        InsufficientFlipsDetails: {
            /**
             * Format: date-time
             * @description When the flips come back.
             */
            flipsResetAt: string | null;
        };
        InvalidCardsDetails: {
            /** @description The card that is face up, which the move must include. */
            pendingCardId?: string;
        };
        InvitePersonRequest: {
            /** @description The code of a lobby that the caller is in. It may be the whole link. */
            code: string;
        };
        InvitePreview: {
            difficulty: components["schemas"]["Difficulty"];
            /** Format: date-time */
            expiresAt: string;
            host: components["schemas"]["LobbyHost"];
            /** @description Whether the second seat is still free. */
            isOpen: boolean;
            /** @description Null unless the caller is the host, or has joined. */
            matchId: string | null;
        };
        JoinCoupleRequest: {
            /** @description The partner's code, in any case, with or without spaces or a dash. */
            code: string;
        };
        /** @description One of the two codes is required. Either may be a whole link. */
        JoinLobbyRequest: {
            displayName?: components["schemas"]["DisplayName"] | null;
            inviteCode?: string | null;
            matchCode?: string | null;
        };
        JoinLobbyResult: {
            difficulty: components["schemas"]["Difficulty"];
            host: components["schemas"]["LobbyHost"];
            matchId: string;
        };
        JoinPlayMatchRequest: {
            /** @description It may be the whole link. */
            code: string;
            /** @description Unless given, the first that is empty in the host's team, or else at the table. */
            seat?: number | null;
        };
        /** @description An operator whose name has been used or revoked. */
        KnownOperator: {
            /** Format: date-time */
            firstSeenAt: string | null;
            name: string;
            /** Format: date-time */
            revokedAt: string | null;
            role: components["schemas"]["Role"] | null;
        };
        LeaderboardEntry: {
            displayName: string;
            /** Format: int32 */
            elo: number;
            /**
             * Format: int32
             * @description Only on a difficulty's board. Null until the player wins by filling their zone.
             */
            fastestWinSeconds?: number | null;
            /** Format: int32 */
            gamesPlayed: number;
            /**
             * Format: int32
             * @description Equals share one: 1, 1, 3.
             */
            rank: number;
            tier: string;
            uid: string;
            /**
             * Format: int32
             * @description On a difficulty's board, the rated wins at that difficulty.
             */
            wins: number;
        };
        LinkRequest: {
            /** @description An ID token of a configured issuer, which has not yet been used as a bearer token. */
            idToken: string;
        };
        LobbyHost: {
            displayName: string;
            /** Format: int32 */
            elo: number;
        };
        LockPoolRequest: {
            /** @description True unless given. */
            locked?: boolean | null;
        };
        /** @description A line of the log. */
        LogEntry: {
            /** @description Such as `player.suspend`. */
            action: string;
            /** @description What else the action says, such as an adjustment's `amountCents`. */
            details: {
                [key: string]: unknown;
            };
            reason: string | null;
            /** @description The id of what was changed. */
            subject: string;
            /** @description Such as `player`, `game` or `board`. */
            subjectType: string;
        } & {
            /** @description Later lines have ids that sort later. */
            id: string;
            /** @description `operator` for a token without a name. */
            operator: string;
            role: components["schemas"]["Role"];
            /** Format: date-time */
            timestamp: string;
        };
        /** @description Names one of the pool's `people`. */
        MarkPaidRequest: {
            /** @description In place of `name`, for anyone. Unlike a name, it never changes. */
            holder?: string | null;
            /** @description As `people` has it. */
            name?: string | null;
            /**
             * Format: int64
             * @description What the host saw them owe. With it, no square that they have taken since is marked as paid.
             */
            owesCents?: number | null;
            /** @description True unless given. False takes the last payment back, and keeps what was paid before it. */
            paid?: boolean | null;
            /**
             * Format: int64
             * @description In place of `paid`: all that they have paid, less what they got back. A whole number of squares.
             */
            paidCents?: number | null;
            /** @description In place of `name`, for a player. */
            uid?: string | null;
        };
        /** @description The board, and how it got that way. */
        MatchBoard: {
            board: number[][];
            initialBoard: number[][];
            player1Errors: number;
            player1Moves: components["schemas"]["MatchMove"][];
            player2Errors: number;
            player2Moves: components["schemas"]["MatchMove"][];
            /** @description Null until the match is over. */
            solution: number[][] | null;
        };
        /**
         * @description Why a match ended.
         * @enum {string}
         */
        MatchEndReason: "completion" | "errors" | "forfeit" | "timeout";
        /** @description A digit that was tried. */
        MatchMove: {
            /** Format: int32 */
            col: number;
            isCorrect: boolean;
            /** Format: int32 */
            row: number;
            /**
             * Format: int64
             * @description Milliseconds since 1970.
             */
            timestamp: number;
            /** Format: int32 */
            value: number;
        };
        /** @description A player as they were when they sat down. */
        MatchPlayer: {
            displayName: string;
            /** Format: int32 */
            elo: number;
            isAI: boolean;
            playerNumber: components["schemas"]["Seat"];
            uid: string;
        };
        MatchPush: {
            match: components["schemas"]["MatchView"];
            /** @enum {string} */
            type: "match";
        };
        MatchRatings: {
            annulled: boolean;
            game: string;
            /** @description Those whose records it went into, and who still have their accounts. */
            players: components["schemas"]["RatingInMatch"][];
        };
        /** @description A match as an operator sees it, which is no more than both its players do. */
        MatchRecord: components["schemas"]["MatchSummary"] & {
            gameState: components["schemas"]["MatchBoard"] | null;
        };
        /** @description Who won, and what it did to their ratings. */
        MatchResult: {
            /** @description Whether a `forfeit` was a claim that went unanswered, and not a resignation. */
            claimed: boolean;
            eloChanges: components["schemas"]["BySeat_i32"] | null;
            newElos: components["schemas"]["BySeat_u32"] | null;
            reason: components["schemas"]["MatchEndReason"];
            /** @description Present if a ranked match was left unrated, or any was annulled. */
            unratedReason?: components["schemas"]["UnratedReason"];
            winner: components["schemas"]["WinningSeat"];
        };
        /**
         * @description How far a match has got.
         * @enum {string}
         */
        MatchStatus: "lobby" | "active" | "completed" | "abandoned";
        /** @description A match without its board: an item of the match list. */
        MatchSummary: {
            /** @description Whether an operator annulled it. */
            annulled: boolean;
            /** Format: date-time */
            completedAt: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * Format: date-time
             * @description When the lobby closes, or the hour ends. Null once it is over.
             */
            deadline: string | null;
            difficulty: components["schemas"]["Difficulty"];
            matchId: string;
            players: components["schemas"]["MatchPlayer"][];
            /** @description Whether a result moves ratings. */
            rated: boolean;
            result: components["schemas"]["MatchResult"] | null;
            /** Format: date-time */
            startedAt: string | null;
            status: components["schemas"]["MatchStatus"];
            type: components["schemas"]["MatchType"];
            /**
             * Format: int32
             * @description Grows with every change that a player can see.
             */
            version: number;
            /** @description The caller's seat. */
            you: components["schemas"]["Seat"];
        };
        /**
         * @description `ranked` came from the queue, bot or not; `ai` is any other match against a bot.
         * @enum {string}
         */
        MatchType: "ranked" | "private" | "ai";
        /** @description A match as one of its players sees it. */
        MatchView: components["schemas"]["MatchSummary"] & {
            /** @description Whether a rematch can be offered or accepted: not once one has begun, it is too late, or a player is deleted. */
            canRematch: boolean;
            claim: components["schemas"]["ClaimView"] | null;
            gameState: components["schemas"]["MatchBoard"] | null;
            /** @description Null unless the lobby is open. */
            inviteUrl: string | null;
            /** @description Null unless the lobby is open. */
            matchCode: string | null;
            /** @description Whether the caller may claim. */
            opponentIdle: boolean;
            /**
             * Format: date-time
             * @description When this view will next change by itself.
             */
            refreshAt: string | null;
            rematch: components["schemas"]["RematchView"] | null;
            /**
             * Format: date-time
             * @description From when no rematch can be offered. Null until the game is over.
             */
            rematchUntil: string | null;
            /** Format: date-time */
            serverTime: string;
        };
        /** @description All that Memory Flip holds about a player. Cards that are face down stay so. */
        MemoryExport: {
            couple: components["schemas"]["CoupleView"] | null;
            /** @description The uid of the partner whom they last parted from. */
            formerPartner?: string;
            invite: components["schemas"]["CoupleInvite"] | null;
            /** @description Newest first. */
            puzzles: components["schemas"]["PuzzleState"][];
        };
        MissedMatch: {
            matchId: string;
            /**
             * Format: date-time
             * @description When it ended.
             */
            timestamp: string;
        };
        /** @description The ranked matches that the player has lately not shown up for. */
        MissedMatches: components["schemas"]["MissedMatch"][];
        MissingFieldsDetails: {
            /** @description Those that are absent or blank. */
            fields: string[];
        };
        /**
         * @description What became of a digit.
         * @enum {string}
         */
        MoveOutcome: "correct" | "wrong" | "repeat" | "outside_zone" | "cell_filled" | "match_over";
        MovesRequest: {
            /** @description Applied in order. */
            moves: components["schemas"]["Placement"][];
        };
        MovesResult: {
            match: components["schemas"]["MatchView"];
            /** @description One for each move, in order. */
            results: components["schemas"]["PlacementResult"][];
        };
        MutePoolRequest: {
            /** @description True unless given. */
            muted?: boolean | null;
        };
        /** @description What a player has muted, such as `pool:POOL_ID`. */
        MutedTopics: string[];
        /** @description The types of notification that ring none of a player's devices. */
        MutedTypes: components["schemas"]["NotificationType"][];
        NamedPlayer: {
            displayName: string;
            uid: string;
        };
        NoShowWaitDetails: {
            /**
             * Format: date-time
             * @description When the player may search again.
             */
            until: string;
        };
        NotYourTurnDetails: {
            /** @description Null once the puzzle has ended. */
            currentPlayerId?: string | null;
            /**
             * Format: date-time
             * @description Null while the current player waits for flips.
             */
            turnExpiresAt?: string | null;
            /** Format: int32 */
            turnNumber?: number;
        };
        NotificationAbout: Record<string, unknown> & components["schemas"]["AboutWayIn"] & components["schemas"]["AboutWallet"] & components["schemas"]["AboutInvite"] & components["schemas"]["AboutBoard"] & components["schemas"]["AboutPool"] & components["schemas"]["AboutMatch"] & components["schemas"]["AboutPuzzle"] & components["schemas"]["AboutPlay"];
        /**
         * @description What a notification tells of. Later releases add more.
         * @enum {string}
         */
        NotificationType: "way_in_added" | "wallet_adjusted" | "invited" | "board_entry" | "board_full" | "winnings" | "refund" | "entry_voided" | "payout_corrected" | "pool_drawn" | "pool_cancelled" | "pool_won" | "pool_corrected" | "pool_unfinished" | "pool_released" | "match_started" | "match_finished" | "rematch_offered" | "your_turn" | "turn_reminder" | "puzzle_completed" | "turn_lapsed" | "couple_formed" | "couple_ended" | "play_started" | "play_turn" | "play_reminder" | "play_finished" | "play_abandoned" | "play_rematch_offered" | "play_timed_out" | "play_lobby_closed";
        NotificationView: components["schemas"]["NotificationAbout"] & {
            id: string;
            isRead: boolean;
            message: string;
            /** Format: date-time */
            timestamp: string;
            title: string;
            type: components["schemas"]["NotificationType"];
        };
        /** @description A search that goes on with no call waiting for it. Others can pick it, and its match is pushed. */
        OpenSearch: {
            /**
             * Format: int64
             * @description The first call after this long ends the search, with a bot if that call allows one.
             */
            endsInMs: number;
            /** @description Send the same request with this as `searchId`, to learn how it stands. */
            id: string;
        };
        OperatorAction: {
            /** @description Such as `player.suspend`. */
            action: string;
            /** @description What else the action says, such as an adjustment's `amountCents`. */
            details: {
                [key: string]: unknown;
            };
            reason: string | null;
            /** @description The id of what was changed. */
            subject: string;
            /** @description Such as `player`, `game` or `board`. */
            subjectType: string;
        } & {
            /** Format: date-time */
            timestamp: string;
        };
        /** @description What operators have done to a player, newest first. It does not say who. */
        OperatorActions: components["schemas"]["OperatorAction"][];
        OperatorView: {
            /** @description `operator` for a token without a name. */
            name: string;
            permissions: components["schemas"]["Permission"][];
            role: components["schemas"]["Role"];
            /**
             * Format: date-time
             * @description What to count a suspension's length from.
             */
            serverTime: string;
        };
        Opponent: {
            displayName: string;
            /** Format: int32 */
            elo: number;
            isAI: boolean;
        };
        OwnGame: {
            awayTeam: string;
            homeTeam: string;
            startTime: components["schemas"]["InputTime"];
        };
        OwnRank: {
            /** @description The caller, with up to five players above and five below. */
            around: components["schemas"]["LeaderboardEntry"][];
            /**
             * Format: int32
             * @description Null until the caller has a rated game that counts on this board.
             */
            rank: number | null;
            /**
             * Format: int32
             * @description How many players the board has.
             */
            total: number;
        };
        /** @description A square that the player owns. */
        OwnSquareView: components["schemas"]["SquareView"] & components["schemas"]["Teams"] & {
            boardStatus: components["schemas"]["BoardStatusName"];
        };
        /** @description A part of a list. */
        Page_BoardEntryView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["BoardEntryView"][];
        };
        /** @description A part of a list. */
        Page_BoardView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["BoardView"][];
        };
        /** @description A part of a list. */
        Page_GameView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["GameView"][];
        };
        /** @description A part of a list. */
        Page_KnownOperator: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["KnownOperator"][];
        };
        /** @description A part of a list. */
        Page_LeaderboardEntry: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["LeaderboardEntry"][];
        };
        /** @description A part of a list. */
        Page_LogEntry: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["LogEntry"][];
        };
        /** @description A part of a list. */
        Page_MatchRecord: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["MatchRecord"][];
        };
        /** @description A part of a list. */
        Page_MatchSummary: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["MatchSummary"][];
        };
        /** @description A part of a list. */
        Page_NotificationView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["NotificationView"][];
        };
        /** @description A part of a list. */
        Page_OwnSquareView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["OwnSquareView"][];
        };
        /** @description A part of a list. */
        Page_PlayInvite: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PlayInvite"][];
        };
        /** @description A part of a list. */
        Page_PlaySummary: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PlaySummary"][];
        };
        /** @description A part of a list. */
        Page_PlayerEntry: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PlayerEntry"][];
        };
        /** @description A part of a list. */
        Page_PoolView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PoolView"][];
        };
        /** @description A part of a list. */
        Page_PuzzleState: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PuzzleState"][];
        };
        /** @description A part of a list. */
        Page_PuzzleView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["PuzzleView"][];
        };
        /** @description A part of a list. */
        Page_ReportView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["ReportView"][];
        };
        /** @description A part of a list. */
        Page_SquareView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["SquareView"][];
        };
        /** @description A part of a list. */
        Page_TransactionView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["TransactionView"][];
        };
        /** @description A part of a list. */
        Page_WinView: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            /** @description This part. */
            items: components["schemas"]["WinView"][];
        };
        PasskeyAnswer: {
            /** @description What the device answered, in WebAuthn's JSON form. */
            credential: {
                [key: string]: unknown;
            };
            label?: components["schemas"]["DisplayName"] | null;
            /** @description As it came with the options. */
            ticket: string;
        };
        PasskeyList: {
            /** @description Oldest first. */
            items: components["schemas"]["PasskeyView"][];
        };
        PasskeyOptions: {
            /** @description In WebAuthn's JSON form, with bytes as base64url. */
            publicKey: {
                [key: string]: unknown;
            };
            /** @description Send it back with the answer. It is good once, for five minutes. */
            ticket: string;
        };
        PasskeyRemoved: {
            /** @description Always true. */
            success: boolean;
        };
        PasskeyView: {
            /** Format: date-time */
            createdAt: string;
            label: string;
            /**
             * Format: date-time
             * @description Null until it has signed a device in.
             */
            lastUsedAt: string | null;
            passkeyId: string;
        };
        PayoutView: {
            /** Format: int64 */
            amountCents: number;
            /** Format: int32 */
            index: number;
            userID: string;
        };
        People: {
            /** @description Newest first. */
            items: components["schemas"]["Person"][];
        };
        /**
         * @description What a prize is paid for: the score after a quarter, or at the end.
         * @enum {string}
         */
        PeriodName: "q1" | "q2" | "q3" | "final";
        PeriodPreview: {
            period: components["schemas"]["PeriodName"];
            score: components["schemas"]["ScoreView"];
            winners: components["schemas"]["Amounts"];
        };
        /**
         * @description A group of routes. Every operator's route needs one.
         * @enum {string}
         */
        Permission: "balances" | "read" | "moderate" | "adjust" | "manage";
        PermissionDeniedDetails: {
            /** @description What the route needs. */
            permission?: components["schemas"]["Permission"];
            /** @description The operator's. */
            role?: components["schemas"]["Role"];
        };
        /** @description Someone whom the caller has played with. */
        Person: {
            displayName: string;
            /** @description What they last played together, by its word in the `Games` parameter. */
            game: string;
            gameName: string;
            /** Format: date-time */
            lastPlayedAt: string;
            uid: string;
        };
        /**
         * @description How a bot plays.
         * @enum {string}
         */
        Personality: "cautious" | "balanced" | "aggressive";
        Placement: {
            /** Format: int64 */
            col: number;
            /** Format: int64 */
            row: number;
            /** Format: int64 */
            value: number;
        };
        PlacementResult: {
            outcome: components["schemas"]["MoveOutcome"];
        };
        /** @enum {string} */
        PlayAbandonment: "too_large";
        PlayActionRequest: {
            /** @description In the game's own terms, as in `legalActions`. */
            action: unknown;
            /** @description The match's `n`: how many actions the caller has taken before this one. */
            n: number;
        };
        /** @description The same time for every turn, or a bank that each action adds to. */
        PlayClock: {
            /** Format: int32 */
            perTurnSeconds: number;
        } | {
            /** Format: int32 */
            bankSeconds: number;
            /** Format: int32 */
            incrementSeconds: number;
        };
        /** @description Either `perTurnSeconds`, or `bankSeconds` with an `incrementSeconds` that is 0 unless given. */
        PlayClockRequest: {
            bankSeconds?: number | null;
            incrementSeconds?: number | null;
            perTurnSeconds?: number | null;
        };
        /** @enum {string} */
        PlayDeparture: "resignation" | "timeout";
        /**
         * @description What ended a match: its rules, a player who left, or a clock.
         * @enum {string}
         */
        PlayEndReason: "completion" | "forfeit" | "timeout";
        /** @description All that the games under `/api/play` hold about a player. */
        PlayExport: {
            /** @description By game, and then newest first. A long match is given again for each further part of its log. */
            matches: components["schemas"]["PlayRecord"][];
            ratings: components["schemas"]["PlayRating"][];
        };
        /** @description A game, with what it allows under its default settings. */
        PlayGame: {
            clock: components["schemas"]["PlayClock"];
            game: string;
            maxSeats: number;
            minSeats: number;
            name: string;
            /** @description Whether it has a ranked queue. */
            ranked: boolean;
            /** @description The sizes of match that can be searched for, from the smallest. */
            rankedSeats: number[];
            /** @description By seat, at `maxSeats`, in a game with teams. */
            teams: number[] | null;
        };
        PlayGameDetails: components["schemas"]["PlayGame"] & {
            schemas: components["schemas"]["PlaySchemas"] | null;
            /** @description Its default settings. */
            settings: unknown;
        };
        PlayGames: {
            items: components["schemas"]["PlayGame"][];
        };
        PlayGuest: {
            displayName: string;
            isAI: boolean;
            seat: number;
            team: number | null;
        };
        PlayInvite: {
            /** @description How many bots will take the seats that are empty at the start. */
            bots: number;
            clock: components["schemas"]["PlayClock"];
            /** @description What to join it with. */
            code: string;
            /** Format: date-time */
            expiresAt: string;
            game: string;
            /** @description The host's name. */
            host: string;
            /** @description Whether a seat is still free. */
            isOpen: boolean;
            /** @description How many have a seat. */
            joined: number;
            /** @description Null unless the caller is in the match. */
            matchId: string | null;
            name: string;
            /** @description The seats that are taken. */
            players: components["schemas"]["PlayGuest"][];
            seats: number;
            /** @description In the game's own terms. */
            settings: unknown;
            /** @description By seat, in a game with teams. */
            teams: number[] | null;
        };
        PlayLogEntry: {
            /** @description Null for a departure, and for another seat's action until the match is over, unless its game's log is open. */
            action: unknown;
            /** @description From 1. */
            number: number;
            seat: number;
            /** Format: date-time */
            timestamp: string;
            type: components["schemas"]["PlayLogType"];
        };
        /**
         * @description A `timeout` is an action that the game or its bot chose for a player who was late.
         * @enum {string}
         */
        PlayLogType: "action" | "timeout" | "departure";
        /** @description A match, as one player or a spectator sees it. */
        PlayMatch: components["schemas"]["PlaySummary"] & {
            /** @description Those of `legalActions` that use no turn. */
            interruptions: unknown[];
            /** @description What the caller may do. Out of turn, that is their `interruptions`. */
            legalActions: unknown[];
            /** @description The last twenty entries, oldest first. There are fewer if their actions pass 32 KB. */
            log: components["schemas"]["PlayLogEntry"][];
            /** @description The game's view for this player. Null before the start. */
            state: unknown;
            /** @description If this brings several entries, the caller's view after each, unless they pass 64 KB. */
            steps: components["schemas"]["PlayReplayStep"][];
            /** @description Whether it is running, and has the bot play for them until they return if it runs out. */
            timeoutAway: boolean;
            /** @description Whether the caller's clock is running, and ends their match if it runs out. */
            timeoutForfeits: boolean;
        };
        PlayMatchId: {
            /** @description Null if there is no match. */
            matchId: string | null;
        };
        /**
         * @description How a match went for one seat.
         * @enum {string}
         */
        PlayOutcome: "win" | "loss" | "draw";
        PlayPlayer: {
            /**
             * Format: int64
             * @description What their clock shows at `serverTime`. It runs while the seat is in `toAct`. With no clock, 0.
             */
            clockMs: number;
            departure: components["schemas"]["PlayDeparture"] | null;
            displayName: string;
            /**
             * Format: int32
             * @description Their rating in this game when they sat down.
             */
            elo: number;
            /** @description Whether they resigned, forfeited or were away at the end. If the match goes on, a bot plays their seat. */
            hasLeft: boolean;
            isAI: boolean;
            /** @description Whether they were late, and a bot plays for them until they return. */
            isAway: boolean;
            /** @description Whether the game has knocked them out while others play on. They are free to go. */
            isOut: boolean;
            /** @description The number of their `departure` in the log, if it has one. Any later action of this seat is the bot's. */
            leftAfter: number | null;
            leftBy: components["schemas"]["PlayDeparture"] | null;
            seat: number;
            /** @description From 0, in a game with teams. */
            team: number | null;
            /** @description Null for a bot, and for a deleted player. */
            uid: string | null;
        };
        PlayPush: {
            match: components["schemas"]["PlayMatch"];
            /** @enum {string} */
            type: "play";
        } | {
            game: string;
            matchId: string;
            /** @enum {string} */
            type: "play_changed";
            /** Format: int64 */
            version: number;
        };
        PlayRating: {
            /** Format: int32 */
            draws: number;
            /** Format: int32 */
            elo: number;
            game: string;
            /** Format: int32 */
            gamesPlayed: number;
            /** Format: int32 */
            losses: number;
            /** Format: int32 */
            wins: number;
        };
        /** @description A player's record in each game under `/api/play` in which they have had a rated match. */
        PlayRatings: components["schemas"]["PlayRating"][];
        /** @description A match with its log, and without its game's state. */
        PlayRecord: components["schemas"]["PlaySummary"] & {
            /** @description All of it, unless it has over 2,000 entries or large actions. */
            log: components["schemas"]["PlayLogEntry"][];
            /** @description The number of the last entry here, if more follow. */
            moreAfter: number | null;
        };
        PlayRematch: {
            askedBy: number[];
            /** @description Null until all who are waited for have asked, and for someone who is not in it. */
            matchId: string | null;
            /** @description The people who have yet to ask. */
            waitingFor: number[];
        };
        PlayReplay: {
            /** @description Where the next part starts, or null at the end. */
            cursor: string | null;
            items: components["schemas"]["PlayReplayStep"][];
            /** @description The caller's view before any action. */
            start: unknown;
            toActAtStart: number[];
        };
        /** @description An entry of the log, with what followed from it. */
        PlayReplayStep: components["schemas"]["PlayLogEntry"] & {
            /** @description The caller's view after it. */
            state: unknown;
            /** @description The seats that were to act after it. */
            toAct: number[];
        };
        PlayResult: {
            /** @description By seat. Null unless the match is rated. */
            eloChanges: number[] | null;
            /** @description By seat. */
            outcomes: components["schemas"]["PlayOutcome"][];
            /** @description By seat, from 1. Partners share their team's place among the teams. */
            places: number[];
            reason: components["schemas"]["PlayEndReason"];
            /** @description Present if a ranked match was left unrated, or any was annulled. */
            unratedReason?: components["schemas"]["UnratedReason"];
        };
        /** @description JSON Schemas, of draft 2020-12. */
        PlaySchemas: {
            action: unknown;
            settings: unknown;
            view: unknown;
        };
        PlaySearchRequest: {
            /** @description Whether bots may fill the table when the wait is over: true unless given. */
            allowBot?: boolean | null;
            /** @description Whether the call stays open while the search lasts: true unless given. If false, it answers at once, with `search` if that goes on. */
            hold?: boolean | null;
            /** @description The `id` of a `search` to ask after. The call then answers at once, and starts no search. */
            searchId?: string | null;
            /** @description How many the match is for: one of the game's `rankedSeats`, and the smallest unless given. */
            seats?: number | null;
            /** @description Only players with the same settings meet. */
            settings?: unknown;
            /** @description How long to wait for people: 5 unless given. */
            waitSeconds?: number | null;
        };
        PlaySearchResult: {
            /** @description Null if the search goes on, was cancelled, or ended with too few people and no bots. */
            matchId: string | null;
            search?: components["schemas"]["OpenSearch"] | null;
        };
        PlaySeatRequest: {
            /** @description With `empty`: true if the caller means to remove a bot, and nobody who has taken its place. */
            isAI?: boolean | null;
            /** @enum {string} */
            occupant: "me" | "bot" | "empty";
            /** @description With `empty`: the guest to remove, wherever they now sit. Anyone else in the seat stays. */
            uid?: string | null;
        };
        PlaySpectators: {
            code: string;
            url: string;
        };
        /** @description A match, without its game's state. Seats count from 0. */
        PlaySummary: {
            abandonedFor: components["schemas"]["PlayAbandonment"] | null;
            /** @description Whether an operator annulled it. */
            annulled: boolean;
            /** @description How many bots a lobby will seat when it starts. */
            bots: number;
            /** @description Whether a rematch can be offered or accepted: not once one has begun, it is too late, or a player is deleted. */
            canRematch: boolean;
            clock: components["schemas"]["PlayClock"];
            /** @description Only in a lobby. */
            code: string | null;
            /** Format: date-time */
            createdAt: string;
            /**
             * Format: date-time
             * @description When the first clock runs out, or the lobby closes.
             */
            deadline: string | null;
            /** Format: date-time */
            endedAt: string | null;
            game: string;
            /** @description The host's seat, in a lobby. */
            host: number | null;
            /** @description Only in a lobby. */
            inviteUrl: string | null;
            /** @description Whether that clock runs. It does not in a friendly match with one person, unless they asked for it. */
            isTimed: boolean;
            /** @description How many entries its log has. */
            logLength: number;
            matchId: string;
            /** @description How many actions the caller has taken, which their next one carries. */
            n: number;
            /** @description The game's name. */
            name: string;
            /** @description Whether it is a lobby that strangers are shown. */
            open: boolean;
            /** @description By seat. A lobby lists only the seats that are taken. */
            players: components["schemas"]["PlayPlayer"][];
            rated: boolean;
            /**
             * Format: date-time
             * @description When it will have changed with nobody acting. Read it again then.
             */
            refreshAt: string | null;
            rematch: components["schemas"]["PlayRematch"] | null;
            /**
             * Format: date-time
             * @description From when no rematch can be offered. Null unless the match is completed.
             */
            rematchUntil: string | null;
            result: components["schemas"]["PlayResult"] | null;
            /** @description How many it is for, the bots included. */
            seats: number;
            /** Format: date-time */
            serverTime: string;
            /** @description In the game's own terms. */
            settings: unknown;
            /** @description Where anyone can watch it, if a player has asked for that. */
            spectatorUrl: string | null;
            /** Format: date-time */
            startedAt: string | null;
            status: components["schemas"]["MatchStatus"];
            /** @description By seat, in a game with teams. */
            teams: number[] | null;
            toAct: number[];
            /**
             * Format: int64
             * @description Rises with every change.
             */
            version: number;
            /** @description The caller's seat, or null for a spectator. In a lobby it may change. */
            you: number | null;
        };
        PlayerBlocks: {
            /** @description Newest first. */
            items: components["schemas"]["BlockedPlayer"][];
        };
        PlayerDeleted: {
            /** @description Always true. */
            success: boolean;
        };
        /** @description One purchase of squares. */
        PlayerEntry: {
            /**
             * Format: int64
             * @description What it cost.
             */
            amountCents: number;
            boardId: string;
            boardStatus: components["schemas"]["BoardStatusName"];
            /** @description Its number on its board, by which it can be voided. */
            entry: number;
            gameId: string;
            indexes: number[];
            /** Format: date-time */
            timestamp: string;
            /**
             * Format: date-time
             * @description Present if an operator has voided it.
             */
            voidedAt?: string;
        };
        /** @description All that a profile holds, except the hash of the refresh token. */
        PlayerExport: {
            displayName: string;
            isGuest: boolean;
            onlineStats: components["schemas"]["StatsView"];
            rank: components["schemas"]["TierView"];
            /** @description Present while the player is suspended. */
            suspension?: components["schemas"]["Suspension"];
            uid: string;
        } & {
            byDifficulty: {
                difficulty: string;
                /** Format: int32 */
                fastestWinSeconds?: number | null;
                /** Format: int32 */
                wins: number;
            }[];
            /** Format: date-time */
            createdAt: string;
            /** @description The issuers whose tokens sign in as this player. */
            issuers: string[];
            nameLocked: boolean;
        };
        PlayerOverview: ({
            displayName: string;
            isGuest: boolean;
            onlineStats: components["schemas"]["StatsView"];
            rank: components["schemas"]["TierView"];
            /** @description Present while the player is suspended. */
            suspension?: components["schemas"]["Suspension"];
            uid: string;
        } & {
            /** Format: date-time */
            createdAt: string;
            /** @description Whether only an operator can change the name. */
            nameLocked: boolean;
        }) & {
            balanceCents: components["schemas"]["BalanceCents"];
            playRatings: components["schemas"]["PlayRatings"];
        };
        /** @description What is left out is left alone. */
        PlayerToImport: {
            /** @description Their whole balance in the other app. */
            balanceCents?: number | null;
            displayName?: components["schemas"]["DisplayName"] | null;
            documents?: components["schemas"]["DocumentToImport"][] | null;
            /** @description Whether they are shown as a guest until their first sign-in, whose token then decides. */
            isAnonymous?: boolean | null;
            onlineStats?: components["schemas"]["ImportedStats"] | null;
            /** @description Whether they are banned in the other app. False lifts only a suspension that an import gave. */
            suspended?: boolean | null;
            suspendedUntil?: components["schemas"]["InputTime"] | null;
            /** @description The `sub` that the primary issuer knows them by. */
            uid: string;
        };
        PoolAward: {
            /** Format: int64 */
            amountCents: number;
            /** Format: int32 */
            index: number;
            /** @description Null if nobody holds the square. */
            name: string | null;
            /** @description The away digit, and then the home digit. */
            square: string;
            uid: string | null;
        };
        PoolDeleted: {
            /** @description Always true. */
            success: boolean;
        };
        PoolLeader: {
            /** Format: int32 */
            index: number;
            /** @description The away digit, and then the home digit. */
            square: string;
        };
        /** @description What nobody had won after the final. */
        PoolLeftOver: {
            /** Format: int64 */
            amountCents: number;
            /** @enum {string} */
            to: "winners" | "everyone";
        };
        PoolMute: {
            /** @description Whether the pool's news is kept from the caller's inbox and phones. */
            muted: boolean;
        };
        PoolNameTakenDetails: {
            /** @description The person who has it, as `people` spells it. */
            name: string;
        };
        /** @description The digits of the columns and of the rows. */
        PoolNumbers: {
            away: number[];
            home: number[];
        };
        PoolNumbersByPeriod: {
            final: components["schemas"]["PoolNumbers"];
            q1: components["schemas"]["PoolNumbers"];
            q2: components["schemas"]["PoolNumbers"];
            q3: components["schemas"]["PoolNumbers"];
        };
        PoolPerson: {
            /**
             * Format: int64
             * @description What they have paid beyond what they owe.
             */
            dueBackCents: number;
            /** @description Who they are in the draw's proof, and in the host's requests. */
            holder: string;
            /**
             * Format: int64
             * @description The part of `wonCents` that is their share of `leftOver`.
             */
            leftOverCents: number;
            /** @description No two people of a pool share it. */
            name: string;
            /** Format: int64 */
            owesCents: number;
            paid: boolean;
            /**
             * Format: int64
             * @description What the host has noted as paid.
             */
            paidCents: number;
            /** @description Whether the host has removed them. They stay for their payment, or their squares in the draw. */
            removed: boolean;
            /** @description How many they hold, with those that they were dealt. */
            squares: number;
            uid: string | null;
            /** Format: int64 */
            wonCents: number;
        };
        /** @description What has changed, to be read again. */
        PoolPush: {
            poolId: string;
            /** @enum {string} */
            type: "pool";
        };
        PoolScore: {
            /** Format: int32 */
            away: number;
            /** Format: int32 */
            home: number;
        };
        PoolSquare: {
            /** @description Whether the draw dealt it, free. */
            dealt: boolean;
            /** @description Who it is in the draw's proof. */
            holder: string;
            /**
             * Format: int32
             * @description The away row times ten, plus the home column.
             */
            index: number;
            name: string;
            /** @description Null for somebody whom the host entered, and for a deleted player. */
            uid: string | null;
        };
        /**
         * @description How far a pool has got. In a cancelled one nobody owes or wins anything.
         * @enum {string}
         */
        PoolStatusName: "open" | "drawn" | "finished" | "cancelled";
        /** @description An office pool. Its amounts are for its people to settle among themselves. */
        PoolView: {
            /** @description Null for an operator, and in the export of somebody who was removed. */
            code: string | null;
            /** Format: date-time */
            createdAt: string;
            drawCommitment: string;
            /** @description Null before the draw. */
            drawSeed: string | null;
            /** @description Whether the last square brings the draw. */
            drawWhenFull: boolean;
            /** Format: date-time */
            expiresAt: string;
            game: components["schemas"]["GameView"];
            hostName: string;
            /** @description Null once the host is deleted. */
            hostUid: string | null;
            isHost: boolean;
            leading: components["schemas"]["PoolLeader"] | null;
            leftOver: components["schemas"]["PoolLeftOver"] | null;
            /** @description Whether only the host can take and release squares. */
            locked: boolean;
            maxSquaresEach: number | null;
            name: string;
            newNumbersEachPeriod: boolean;
            note: string | null;
            numbers: components["schemas"]["PoolNumbers"] | null;
            numbersByPeriod: components["schemas"]["PoolNumbersByPeriod"] | null;
            /** @description Whether the host gives the score. */
            ownGame: boolean;
            payReversed: boolean;
            payoutBps: components["schemas"]["ByPeriod"];
            /** @description Those who hold squares, and then those who hold none and are due money back. */
            people: components["schemas"]["PoolPerson"][];
            /** @description The one that is being played, or is next. */
            period: components["schemas"]["PeriodName"];
            poolId: string;
            /** Format: int64 */
            potCents: number;
            /** Format: int64 */
            priceCents: number;
            /** @description What each period is played for, in cents, with what has rolled over to it so far. */
            prizes: components["schemas"]["ByPeriod"];
            /**
             * Format: date-time
             * @description When it will have changed with nobody acting.
             */
            refreshAt: string | null;
            /** Format: date-time */
            serverTime: string;
            /** @description Those that somebody holds, in index order. */
            squares: components["schemas"]["PoolSquare"][];
            status: components["schemas"]["PoolStatusName"];
            unsold: components["schemas"]["UnsoldName"];
            /** @description The link to share. Null with `code`. */
            url: string | null;
            /**
             * Format: int64
             * @description Rises when the pool or its game changes.
             */
            version: number;
            winners: components["schemas"]["PoolWinners"];
            /** @description The caller's name in `people`. */
            you: string | null;
        };
        PoolWinner: components["schemas"]["PoolAward"] & {
            correctedFrom: components["schemas"]["PoolScore"] | null;
            reversed: components["schemas"]["PoolAward"] | null;
            /**
             * Format: int64
             * @description What nobody won in this period, and moves on.
             */
            rolledOverCents: number;
            score: components["schemas"]["PoolScore"];
        };
        /** @description Each is null until its period has a score. */
        PoolWinners: {
            final: components["schemas"]["PoolWinner"] | null;
            q1: components["schemas"]["PoolWinner"] | null;
            q2: components["schemas"]["PoolWinner"] | null;
            q3: components["schemas"]["PoolWinner"] | null;
        };
        /** @description The pools that a player hosts or is in, newest first. */
        PoolsExport: components["schemas"]["PoolView"][];
        PracticeRequest: {
            difficulty: components["schemas"]["Difficulty"];
            /** @description Kept for later matches. */
            personality?: components["schemas"]["Personality"];
        };
        ProfilePush: {
            /** @enum {string} */
            type: "profile";
        };
        /** @description A player, as they and the operator see them. */
        ProfileView: {
            displayName: string;
            isGuest: boolean;
            onlineStats: components["schemas"]["StatsView"];
            rank: components["schemas"]["TierView"];
            /** @description Present while the player is suspended. */
            suspension?: components["schemas"]["Suspension"];
            uid: string;
        };
        PushSettings: {
            /** @description The types of notification that ring none of the player's devices. They still reach the inbox. */
            muted: components["schemas"]["NotificationType"][];
        };
        /** @enum {string} */
        PuzzleEndReason: "cleared" | "out_of_flips" | "expired";
        /** @description The turn and the score from the caller's side, for an app that does not look up its seat. */
        PuzzleGameState: {
            canPlay: boolean;
            isMyTurn: boolean;
            /** Format: int32 */
            myFlipsRemaining: number;
            /** Format: int32 */
            myPairs: number;
            /** Format: int32 */
            partnerFlipsRemaining: number;
            /** Format: int32 */
            partnerPairs: number;
            /**
             * Format: int32
             * @description Whole seconds. Null while the puzzle is paused, and once it has ended.
             */
            timeUntilTurnExpires: number | null;
        };
        /** @description What a move did. A retry gets the same, except that `puzzle` is always as it stands now. */
        PuzzleMoveOutcome: {
            /** @description The two cards, face up for as long as this is the latest move. */
            flipped: components["schemas"]["CardView"][];
            gameCompleted: boolean;
            matchFound: boolean;
            /** @description Null if the move ended the puzzle. */
            nextPlayerId: string | null;
            /** Format: int32 */
            partnerFlipsRemaining: number;
            /** Format: int32 */
            playerFlipsRemaining: number;
            puzzle: components["schemas"]["PuzzleView"];
            success: boolean;
            /** @description Whether the turn went to the partner. */
            turnAdvanced: boolean;
        };
        PuzzleMoveRequest: {
            /** @example card_3 */
            card1Id: string;
            /** @example card_12 */
            card2Id: string;
            /** @example puzzle_2026-02-14 */
            puzzleId: string;
            /** @description The turn that this is meant for. With it a retry is safe however late it comes. */
            turnNumber?: number | null;
        };
        PuzzleMoveView: {
            card1Id: string;
            /** Format: int32 */
            card1Position: number;
            card2Id: string;
            /** Format: int32 */
            card2Position: number;
            /** Format: date-time */
            createdAt: string;
            /** Format: int32 */
            flipsRemainingAfter: number;
            matchFound: boolean;
            /** @description Null after a miss. */
            pairId: string | null;
            playerId: string;
            /** Format: int32 */
            turnNumber: number;
        };
        PuzzlePush: {
            state: components["schemas"]["PuzzleState"];
            /** @enum {string} */
            type: "puzzle";
        };
        /** @description A puzzle as one partner sees it at one moment. */
        PuzzleState: {
            /** @description Whether it is the caller's turn and they have the flips for it. */
            canPlay: boolean;
            gameState: components["schemas"]["PuzzleGameState"];
            isMyTurn: boolean;
            /** @description Oldest first. */
            moves: components["schemas"]["PuzzleMoveView"][];
            /** Format: int32 */
            myFlipsRemaining: number;
            puzzle: components["schemas"]["PuzzleView"];
            /**
             * Format: date-time
             * @description When the state will next change by itself.
             */
            refreshAt: string | null;
            /** Format: date-time */
            serverTime: string;
            /**
             * Format: int32
             * @description Seconds until the caller's flips come back, if they have run out.
             */
            timeUntilFlipReset: number | null;
            /**
             * Format: int32
             * @description Grows with every change that either partner can see.
             */
            version: number;
        };
        PuzzleView: {
            cards: components["schemas"]["CardView"][];
            /** Format: date-time */
            createdAt: string;
            /** @description Null once the puzzle has ended. */
            currentPlayerId: string | null;
            endReason: components["schemas"]["PuzzleEndReason"] | null;
            /** Format: date-time */
            expiresAt: string;
            gamePhase: components["schemas"]["GamePhase"];
            id: string;
            /** @description The latest move's two cards, face up. */
            lastFlipped: components["schemas"]["CardView"][] | null;
            /**
             * Format: int32
             * @description What the couple earned. Null until the puzzle has ended.
             */
            lovePoints: number | null;
            matchKeepsTurn: boolean;
            /** Format: int32 */
            matchedPairs: number;
            pendingCard: components["schemas"]["CardView"] | null;
            /** Format: int32 */
            player1FlipsRemaining: number;
            /** Format: date-time */
            player1FlipsResetAt: string | null;
            player1Id: string;
            /** Format: int32 */
            player1Pairs: number;
            /** Format: int32 */
            player2FlipsRemaining: number;
            /** Format: date-time */
            player2FlipsResetAt: string | null;
            player2Id: string;
            /** Format: int32 */
            player2Pairs: number;
            /** @description The same as `gamePhase`. */
            status: components["schemas"]["GamePhase"];
            totalPairs: number;
            /**
             * Format: date-time
             * @description Null while the puzzle is paused, and once it has ended.
             */
            turnExpiresAt: string | null;
            /** Format: int32 */
            turnNumber: number;
            /** Format: date-time */
            turnStartedAt: string;
            whenBothOut: components["schemas"]["BothOut"];
            /** @description Null until the puzzle has ended, and after a tie. */
            winnerId: string | null;
        };
        /** @description A QR code, for the client to draw. */
        QrCode: {
            /** @description From the top, with `1` for a dark module and `0` for a light one. Draw a light margin of four. */
            rows: string[];
            /** @description What it encodes. */
            url: string;
        };
        RatingAdjustmentView: {
            /** Format: int32 */
            amount: number;
            /**
             * Format: int32
             * @description Less than `amount` if the rating meets its floor of 100, or met it in the match that is given back.
             */
            applied: number;
            /**
             * Format: int32
             * @description The rating that it left.
             */
            elo: number;
            game: string;
            reference: string;
            /** Format: date-time */
            timestamp: string;
        };
        RatingChangeView: {
            displayName: string;
            uid: string;
        } & {
            /** Format: int32 */
            change: number;
        };
        RatingInMatch: {
            /**
             * Format: int32
             * @description What an adjustment with the match as its `reference` moved it by. Null if there is none.
             */
            adjusted: number | null;
            /** @description What annulling the match would do now, or did. */
            annulment: components["schemas"]["RatingRestored"];
            /**
             * Format: int32
             * @description What the match moved their rating by.
             */
            change: number;
            uid: string;
        };
        RatingRestored: {
            /**
             * Format: int32
             * @description What the annulment moved their rating by.
             */
            change: number;
            /**
             * Format: int32
             * @description The rating that it left.
             */
            elo: number;
            uid: string;
        };
        /** @description Why it is done, for the log: up to 500 characters. The player whom it concerns can read it. */
        Reason: string;
        RefreshRequest: {
            /** @description From a page of the API's own origin: put this session in the browser's cookie. */
            cookie?: boolean | null;
            refreshToken: string;
        };
        /**
         * @description Why a board's entries are given back.
         * @enum {string}
         */
        RefundReasonName: "not_sold_out" | "board_cancelled" | "game_cancelled";
        RelatedOrigins: {
            origins: string[];
        };
        ReleaseSquaresRequest: {
            indexes: number[];
            /** @description Whose they are, as `people` has it. With it, a late repeat frees nobody who has taken them since. */
            name?: string | null;
        };
        RematchResult: {
            /** @description Null until both players have asked. */
            matchId: string | null;
        };
        /** @description Seat `requestedBy` asked to play again. `matchId` is null until both have. */
        RematchView: {
            matchId: string | null;
            requestedBy: components["schemas"]["Seat"];
        };
        /** @description Names one of the pool's `people`, or several. */
        RemovePeopleRequest: {
            /** @description In place of `name`, for anyone. Unlike a name, it never changes. */
            holder?: string | null;
            /** @description In place of `name`: the `holder` of each. None of them can pass the new link to another. */
            holders?: string[] | null;
            /** @description As `people` has it. */
            name?: string | null;
            /** @description In place of `name`, for a player. */
            uid?: string | null;
        };
        RenameRequest: {
            displayName?: components["schemas"]["DisplayName"] | null;
        };
        RenamedPlayer: {
            displayName: string;
            isGuest: boolean;
            onlineStats: components["schemas"]["StatsView"];
            rank: components["schemas"]["TierView"];
            /** @description Present while the player is suspended. */
            suspension?: components["schemas"]["Suspension"];
            uid: string;
        } & {
            nameLocked: boolean;
        };
        ReportAddition: {
            category: string;
            /** @description The reporter's words. */
            reason: string | null;
        };
        /** @enum {string} */
        ReportCategory: "cheating" | "name" | "stalling" | "other";
        /**
         * @description A request makes a `new` report, is `added` to an open one under another category, or is a `repeat`,
         *     of which nothing is kept.
         * @enum {string}
         */
        ReportFiling: "new" | "added" | "repeat";
        /** @description What a player says of one of several people. */
        ReportOfOne: {
            category?: components["schemas"]["ReportCategory"] | null;
            /** @description In the player's own words. Only operators see it. */
            reason?: string | null;
            /** @description Whom it is about, where that is not plain. */
            uid?: string | null;
        };
        /** @enum {string} */
        ReportOutcome: "actioned" | "dismissed";
        /** @description The report that is on file, and what this request did to it. */
        ReportReceipt: {
            /** @description A player's `cheating`, `name`, `stalling` or `other`, or a game's own word for a flag. */
            category: string;
            matchId: string;
            /** @description The reporter's words. */
            reason: string | null;
            reportId: string;
            /** Format: date-time */
            timestamp: string;
        } & {
            filing: components["schemas"]["ReportFiling"];
        };
        /** @description What a player says of an opponent. */
        ReportRequest: {
            category?: components["schemas"]["ReportCategory"] | null;
            /** @description In the player's own words. Only operators see it. */
            reason?: string | null;
        };
        /** @enum {string} */
        ReportStatus: "open" | "actioned" | "dismissed";
        /** @description A report or a flag, without its evidence or what became of it. */
        ReportSummary: {
            /** @description A player's `cheating`, `name`, `stalling` or `other`, or a game's own word for a flag. */
            category: string;
            matchId: string;
            /** @description The reporter's words. */
            reason: string | null;
            reportId: string;
            /** Format: date-time */
            timestamp: string;
        };
        /** @enum {string} */
        ReportType: "report" | "flag";
        /** @description A report or a flag, with its evidence. */
        ReportView: {
            /** @description A player's `cheating`, `name`, `stalling` or `other`, or a game's own word for a flag. */
            category: string;
            matchId: string;
            /** @description The reporter's words. */
            reason: string | null;
            reportId: string;
            /** Format: date-time */
            timestamp: string;
        } & {
            /** @description What the reporter has said since of the same person in the same match, under other categories. */
            additions?: components["schemas"]["ReportAddition"][];
            closed: components["schemas"]["ClosingView"] | null;
            /** @description Whether the match was left unrated for a flag. */
            enforced: boolean;
            /** @description Its fields depend on the game and the category. */
            evidence: {
                [key: string]: unknown;
            };
            game: string;
            /** @description Whom it is about. */
            players: components["schemas"]["NamedPlayer"][];
            /** @description What the match had done to its players' ratings when this was filed. */
            ratingChanges: components["schemas"]["RatingChangeView"][];
            /** @description In a report of a name, the name that the match or pool showed then. Absent once its owner is deleted. */
            reportedName?: string;
            reporter: components["schemas"]["NamedPlayer"] | null;
            status: components["schemas"]["ReportStatus"];
            /** @description The evidence as one sentence. */
            summary: string;
            type: components["schemas"]["ReportType"];
        };
        /** @description It leaves out other players' reports about this one, since the match would show who made each. */
        ReportsExport: {
            /** @description The flags about them, newest first. */
            flags: components["schemas"]["ReportSummary"][];
            /** @description The player's own reports, newest first. */
            made: components["schemas"]["ReportSummary"][];
        };
        /** @description What resigning now would do. */
        Resignation: {
            /**
             * Format: int32
             * @description What the caller's rating would move by. Null if the match would not be rated.
             */
            eloChange: number | null;
            /** @description If not, a bot takes over the caller's seat. */
            endsMatch: boolean;
            /** @description Whether it would count as not showing up. */
            isNoShow: boolean;
            /** @description The caller's place, from 1. */
            place: number;
            /** @description Present if a ranked match would be left unrated. */
            unratedReason?: components["schemas"]["UnratedReason"];
            /**
             * Format: int64
             * @description The match's, for `ifVersion`.
             */
            version: number;
        };
        ResolutionPreview: {
            /** @description The official scores that it would replace. */
            changes: components["schemas"]["ScoreChangeView"][];
            paid: components["schemas"]["Amounts"];
            takenBack: components["schemas"]["Amounts"];
            /** @description What right owners would not get, because `pay` is false or they have deleted their accounts. */
            unpaid: components["schemas"]["Amounts"];
            /** @description What wrong winners would keep, because `takeBack` is false or their balances are too low. */
            unrecovered: components["schemas"]["Amounts"];
        };
        /** @description What a resolution has done. The amounts count the boards that are done. */
        ResolutionView: {
            /** Format: int32 */
            boards: number;
            /** Format: int32 */
            boardsDone: number;
            /** @description The official scores that it replaced. */
            changes: components["schemas"]["ScoreChangeView"][];
            /**
             * Format: date-time
             * @description Null while it runs.
             */
            finishedAt: string | null;
            /** Format: int64 */
            paidCents: number;
            pay: boolean;
            /** Format: date-time */
            startedAt: string;
            takeBack: boolean;
            /** Format: int64 */
            takenBackCents: number;
            /**
             * Format: int64
             * @description What right owners did not get, because `pay` was false or they have deleted their accounts.
             */
            unpaidCents: number;
            /** @description Who keeps it: the first 100. */
            unrecovered: components["schemas"]["ShortfallView"][];
            /**
             * Format: int64
             * @description What wrong winners keep, because `takeBack` was false or their balances were too low.
             */
            unrecoveredCents: number;
        };
        ResolveRequest: {
            /** @description Pay the owners of the squares that should have won. */
            pay?: boolean | null;
            /** @description The periods to put right: all that are disputed, unless given. The others stay as they were paid. */
            periods?: components["schemas"]["PeriodName"][] | null;
            reason?: components["schemas"]["Reason"] | null;
            /** @description Take back from those who should not have won, as far as their balances go. */
            takeBack?: boolean | null;
            /** @description The dispute's `version`. If a score has changed since, nothing is done. */
            version?: string | null;
        };
        ResolveResult: components["schemas"]["GameView"] & {
            /** @description Present if `pay` or `takeBack` was asked for. */
            resolution?: components["schemas"]["ResolutionView"];
        };
        /**
         * @description What an operator is there for.
         * @enum {string}
         */
        Role: "admin" | "support" | "cashier";
        ScoreChangeView: {
            now: components["schemas"]["ScoreView"];
            period: components["schemas"]["PeriodName"];
            was: components["schemas"]["ScoreView"];
        };
        ScorePreview: {
            /** @description How many boards would close at once, because they are unfilled or the game is cancelled. */
            boardsRefunded: number;
            /** @description Whether the game would be disputed. */
            disputed: boolean;
            /** @description If so, the paid periods whose scores this changes. */
            disputedPeriods: components["schemas"]["PeriodName"][];
            /** @description What would be paid once the score had stood for two minutes. */
            payouts: components["schemas"]["PeriodPreview"][];
            refunds: components["schemas"]["Amounts"];
        };
        ScoreRequest: {
            /** @description Points in each period, not running totals; overtime from the fifth on. */
            away?: number[] | null;
            /** @description Points in each period, not running totals; overtime from the fifth on. */
            home?: number[] | null;
            /**
             * Format: int64
             * @description Required for a live game.
             */
            periodsCompleted?: number | null;
            reason?: components["schemas"]["Reason"] | null;
            startTime?: components["schemas"]["InputTime"] | null;
            status: components["schemas"]["GameStatusName"];
        };
        /** @description The running total at the end of a period. */
        ScoreView: {
            /** Format: int32 */
            away: number;
            /** Format: int32 */
            home: number;
        };
        /** @description What became of a scoreboard. */
        ScoreboardResult: {
            /** @description Its games, as they stand now. */
            games: components["schemas"]["GameView"][];
            /** @description The first 50 games that could not be understood, and changed nothing. */
            skipped: components["schemas"]["SkippedGame"][];
            /** @description How many such games there were in all. */
            skippedCount: number;
        };
        SearchRequest: {
            /** @description Whether to take a bot when the wait is over: true unless given. */
            allowBot?: boolean | null;
            difficulty: components["schemas"]["Difficulty"];
            displayName?: components["schemas"]["DisplayName"] | null;
            /** @description Whether the call stays open while the search lasts: true unless given. If false, it answers at once, with `search` if that goes on. */
            hold?: boolean | null;
            /** @description The `id` of a `search` to ask after. The call then answers at once, and starts no search. */
            searchId?: string | null;
            /** @description How long to wait for a human: 5 unless given. */
            waitSeconds?: number | null;
        };
        SearchResult: {
            /** @description Whether the opponent is a bot. */
            aiOpponent: boolean;
            /** @description Null if the search goes on, was cancelled, or ended with no human and no bot. */
            matchId: string | null;
            opponent: components["schemas"]["Opponent"] | null;
            /** @description Whether the opponent is a human. */
            opponentFound: boolean;
            search?: components["schemas"]["OpenSearch"] | null;
        };
        /**
         * @description Player 1 owns rows 0–3, and player 2 rows 5–8.
         * @enum {integer}
         */
        Seat: 1 | 2;
        /** @description The player's pace, or null at a difficulty that they have not practised. */
        SecondsPerCell: {
            /** Format: double */
            easy: number | null;
            /** Format: double */
            expert: number | null;
            /** Format: double */
            hard: number | null;
            /** Format: double */
            medium: number | null;
        };
        /** @description The board's id is required, in either spelling. */
        SelectionsRequest: {
            boardID?: string | null;
            boardId?: string | null;
        };
        SelectionsResult: {
            /** @description In order. */
            selectedIndexes: number[];
        };
        /** @description An invite, as its sender sees it. Nothing says whether it arrived. */
        SentInvite: {
            /**
             * Format: date-time
             * @description When the lobby closes.
             */
            expiresAt: string;
            game: string;
            /** @description Who was invited. */
            uid: string;
        };
        /** @description The invites that a player has lately sent. */
        SentInvites: components["schemas"]["SentInvite"][];
        Session: {
            /** Format: date-time */
            expiresAt: string;
            /** @description Good until the session is signed out. It never changes, so a lost reply cannot lock a player out. */
            refreshToken: string;
            sessionId: string;
            token: string;
            uid: string;
        };
        SessionList: {
            /** @description The last to be used comes first. */
            items: components["schemas"]["SessionView"][];
        };
        SessionView: {
            /** Format: date-time */
            createdAt: string;
            /** @description Whether it is the one that asks. */
            current: boolean;
            label: string;
            /**
             * Format: date-time
             * @description When it last got a token, which a device in use does every hour.
             */
            lastUsedAt: string;
            sessionId: string;
            /** @description Present for a refresh token of an earlier release, which other devices and saved links may hold too. */
            shared?: boolean;
        };
        /** @description A player and an amount. */
        Share: {
            /** Format: int64 */
            amountCents: number;
            displayName: string;
            uid: string;
        };
        ShortfallView: components["schemas"]["Share"] & {
            boardId: string;
            period: components["schemas"]["PeriodName"];
        };
        SignOutRequest: {
            reason?: components["schemas"]["Reason"] | null;
            /** @description Whether their passkeys go too: false unless given. */
            removePasskeys?: boolean | null;
            /** @description Whether the identities that were linked to them go too, which makes them a guest again: false unless given. */
            unlink?: boolean | null;
        };
        SignedOut: {
            /** @description How many of the listed sessions this request ended. A repeat finds none. */
            signedOut: number;
        };
        SkippedGame: {
            /** @description Null if the id is what could not be read. */
            gameId: string | null;
            reason: string;
        };
        /** @description What the server sends on a socket. Later releases add more types. */
        SocketMessage: components["schemas"]["WalletPush"] | components["schemas"]["SocketReply"] | components["schemas"]["SquaresPush"] | components["schemas"]["PoolPush"] | components["schemas"]["MatchPush"] | components["schemas"]["PuzzlePush"] | components["schemas"]["PlayPush"] | components["schemas"]["InboxPush"] | components["schemas"]["ProfilePush"];
        /** @description The answer to what a client sent. */
        SocketReply: {
            /** @enum {string} */
            type: "pong";
        } | {
            message: string;
            /** @enum {string} */
            type: "error";
        };
        /** @description What a client sends on its socket. */
        SocketRequest: {
            /** @enum {string} */
            action: "ping";
        };
        SocketTicket: {
            /** @description Send this as `X-Socket-Id` with a move, and this socket is spared the push of what the answer holds. */
            socketId: string;
            /** @description A WebSocket address that is good for a minute. */
            url: string;
        };
        /** @description A sold square. */
        SquareView: {
            boardId: string;
            displayName: string;
            gameId: string;
            /** Format: int32 */
            index: number;
            /** @description Its away digit, then its home digit; null before the draw. */
            square: string | null;
            /**
             * Format: date-time
             * @description When it was bought.
             */
            timestamp: string;
            /**
             * Format: date-time
             * @description When it was bought, or since the draw, when it got its digits.
             */
            updated_time: string;
            userID: string;
        };
        /** @description A player's whole history in Squares. */
        SquaresExport: {
            squares: components["schemas"]["OwnSquareView"][];
            wins: components["schemas"]["WinView"][];
        };
        /** @description What has changed, to be read again. */
        SquaresPush: {
            boardId: string;
            /** @enum {string} */
            type: "board";
        } | {
            gameId: string;
            /** @enum {string} */
            type: "game";
        };
        SquaresTakenDetails: {
            /** @description Those of the chosen squares that are sold. */
            indexes: number[];
        };
        StaleTurnDetails: {
            /** @description Null once the puzzle has ended. */
            currentPlayerId?: string | null;
            /**
             * Format: date-time
             * @description Null while the current player waits for flips.
             */
            turnExpiresAt?: string | null;
            /** Format: int32 */
            turnNumber?: number;
        };
        StartPlayMatchRequest: {
            /** @description Whether bots take every empty seat. Otherwise those seats are closed up. */
            fillWithBots?: boolean | null;
        };
        /** @description Cards are never taken from a client. */
        StartPuzzleRequest: {
            /** @description Within a day of UTC's date. Without it: the newest unfinished puzzle, or else today's. */
            id?: string | null;
            /** @description Whether finding a pair earns another move. Counts only if this request deals the puzzle. */
            matchKeepsTurn?: boolean | null;
            whenBothOut?: components["schemas"]["BothOut"] | null;
        };
        StartedCheck: {
            id: string;
        };
        StartedPuzzle: {
            /** @description Whether it is the caller's turn and they have the flips for it. */
            canPlay: boolean;
            gameState: components["schemas"]["PuzzleGameState"];
            isMyTurn: boolean;
            /** @description Oldest first. */
            moves: components["schemas"]["PuzzleMoveView"][];
            /** Format: int32 */
            myFlipsRemaining: number;
            puzzle: components["schemas"]["PuzzleView"];
            /**
             * Format: date-time
             * @description When the state will next change by itself.
             */
            refreshAt: string | null;
            /** Format: date-time */
            serverTime: string;
            /**
             * Format: int32
             * @description Seconds until the caller's flips come back, if they have run out.
             */
            timeUntilFlipReset: number | null;
            /**
             * Format: int32
             * @description Grows with every change that either partner can see.
             */
            version: number;
        } & {
            /** @description Whether this request dealt it. */
            isNewPuzzle: boolean;
            success: boolean;
        };
        Stats: {
            /**
             * @description False if so much is going on that the latest minutes are not all counted yet, or if any
             *     figure is `uncounted`.
             */
            complete: boolean;
            /** @description Oldest first, with none left out. */
            days: components["schemas"]["DayStats"][];
            /**
             * @description The figures that may be too low on any day, because an index that an upgrade added is still
             *     filling. They catch up by themselves.
             */
            uncounted: string[];
        };
        StatsView: {
            /** Format: int32 */
            draws: number;
            /** Format: int32 */
            elo: number;
            /** Format: int32 */
            gamesPlayed: number;
            /** Format: int32 */
            losses: number;
            /** Format: int32 */
            wins: number;
        };
        /** @description How many subscriptions a topic has, whether the stack made them or someone did by hand. */
        Subscribers: {
            /**
             * Format: int32
             * @description Those that get its messages.
             */
            confirmed: number;
            /**
             * Format: int32
             * @description Those that get nothing until they confirm.
             */
            pending: number;
        };
        /** @description Everything that Sudoku Duo holds about a player. */
        SudokuExport: {
            aiProfile: components["schemas"]["AiProfile"] | null;
            /** @description Newest first. */
            matches: components["schemas"]["ExportedMatch"][];
        };
        SuspendRequest: {
            reason: components["schemas"]["Reason"];
            until?: components["schemas"]["InputTime"] | null;
        };
        SuspendedDetails: {
            /** @description The operator's words. */
            reason: string;
            /**
             * Format: date-time
             * @description Null if it lasts until it is lifted.
             */
            until: string | null;
        };
        /** @description A bar on playing and spending. */
        Suspension: {
            /** @description What the player is told. */
            reason: string;
            /**
             * Format: date-time
             * @description When it began.
             */
            since: string;
            /**
             * Format: date-time
             * @description Null if it lasts until it is lifted.
             */
            until: string | null;
        };
        TakeSquaresRequest: {
            /** @description From 0 to 99: the away row times ten, plus the home column. */
            indexes: number[];
            name?: components["schemas"]["DisplayName"] | null;
            /** @description With `name`: refuse it if the host has entered somebody of that name, however it was typed. */
            newPerson?: boolean | null;
        };
        /** @description Who plays in the game. */
        Teams: {
            awayTeam: string;
            homeTeam: string;
        };
        TierView: {
            color: string;
            icon: string;
            tier: string;
        };
        TimedOutMatch: {
            game: string;
            matchId: string;
        };
        TimeoutReport: {
            /** @description Their ids. Couples share ids, so an operator may see one many times. */
            advanced: string[];
            /** @description How many puzzles time had changed since they were last saved. */
            timedOutPuzzles: number;
        };
        /** @description The board that a line concerns, if any, and its game. */
        TransactionAbout: {
            awayTeam?: string;
            boardId?: string;
            gameId?: string;
            homeTeam?: string;
        };
        /** @enum {string} */
        TransactionType: "adjustment" | "entry_fee" | "winnings" | "refund";
        /** @description A ledger line. */
        TransactionView: components["schemas"]["TransactionAbout"] & {
            /**
             * Format: int64
             * @description Negative when money left the wallet.
             */
            amountCents: number;
            /**
             * Format: int64
             * @description The balance that it left.
             */
            balanceCents: number;
            /** @description Unique among this player's transactions. */
            id: string;
            period?: components["schemas"]["PeriodName"];
            /** @description The operator's name for an adjustment. */
            reference?: string;
            /** Format: date-time */
            timestamp: string;
            type: components["schemas"]["TransactionType"];
        };
        TurnExpiredDetails: {
            /** @description Null once the puzzle has ended. */
            currentPlayerId: string | null;
            /**
             * Format: date-time
             * @description Null while the current player waits for flips.
             */
            turnExpiresAt: string | null;
            /** Format: int32 */
            turnNumber: number;
        };
        UnauthenticatedDetails: {
            /** @description Of a refresh token: whether its player has been deleted. */
            deleted?: boolean;
        };
        Unblocked: {
            /** @description Always true. */
            success: boolean;
        };
        /**
         * @description Why a match moved no rating: a flag, a person who never acted, a bot that does not count, or an operator.
         * @enum {string}
         */
        UnratedReason: "fair_play" | "no_play" | "bot" | "annulled";
        Unread: {
            /** @description How many of the newest 100 notifications are unread. */
            unreadCount: number;
        };
        /**
         * @description Whether a prize on an empty square moves to the next period, or the draw deals such squares out.
         * @enum {string}
         */
        UnsoldName: "rollover" | "deal";
        UpdateEloRequest: {
            matchId: string;
        };
        /** @description For an unrated match, no change and the ratings at its start. A seat that nobody took is null. */
        UpdateEloResult: {
            newElos: components["schemas"]["BySeat_Option_u32"];
            /** @description The names of the tiers. */
            newRanks: components["schemas"]["BySeat_Option_String"];
            /** Format: int32 */
            player1EloChange: number;
            /** Format: int32 */
            player2EloChange: number;
        };
        VoidRequest: {
            /** @description The number of one entry of theirs. Without it, all that they have on the board. */
            entry?: number | null;
            reason?: components["schemas"]["Reason"] | null;
            uid: string;
        };
        VoidResult: {
            board: components["schemas"]["BoardView"];
            /** @description The entries that were asked for, whenever they were voided. */
            entries: components["schemas"]["BoardEntryView"][];
            /**
             * Format: int64
             * @description Their fees.
             */
            refundedCents: number;
        };
        /** @description A player's balance and whole ledger. */
        WalletExport: {
            /** Format: int64 */
            balanceCents: number;
            transactions: components["schemas"]["TransactionView"][];
        };
        WalletPush: {
            /** Format: int64 */
            balanceCents: number;
            /** @enum {string} */
            type: "wallet";
            /** Format: int64 */
            version: number;
        };
        WalletView: {
            /** Format: int64 */
            balanceCents: number;
        };
        /** @description All that a screen shows of a board. */
        WatchedBoard: {
            board: components["schemas"]["BoardView"];
            game: components["schemas"]["GameView"];
            /** @description Those that are sold, in index order. */
            squares: components["schemas"]["SquareView"][];
        };
        WaysIn: {
            /** @description Whether those were linked to a guest, and so can be unlinked. */
            canUnlink: boolean;
            /** @description The issuers whose tokens sign in as this player. */
            issuers: string[];
            /** @description The last to be used comes first. */
            items: components["schemas"]["SessionView"][];
            /** @description How many they have. */
            passkeys: number;
        };
        WinView: components["schemas"]["Teams"] & {
            /** Format: int64 */
            amountCents: number;
            boardId: string;
            gameId: string;
            /** Format: int32 */
            index: number;
            period: components["schemas"]["PeriodName"];
            /** @description The winning square's own digits. */
            square: string;
            /** Format: date-time */
            timestamp: string;
        };
        WinnerView: {
            /** @description Present, and true, if an operator has corrected the period since it was paid. */
            corrected?: boolean;
            /** @description The straight square, then the reversed one if it won too. */
            payouts: components["schemas"]["PayoutView"][];
            /** @description The last digit of the away score, then of the home score. */
            square: string;
        };
        /** @description Each period's result, null until it is paid. */
        WinnersView: {
            final: components["schemas"]["WinnerView"] | null;
            q1: components["schemas"]["WinnerView"] | null;
            q2: components["schemas"]["WinnerView"] | null;
            q3: components["schemas"]["WinnerView"] | null;
        };
        /**
         * @description The winner's seat, or 0 for a draw.
         * @enum {integer}
         */
        WinningSeat: 0 | 1 | 2;
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
