AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Parlor, a server-authoritative backend for casual multiplayer games

# The local host reads this file too, for its tables, routes, triggers, settings and permissions.

Parameters:
  PublicUrl:
    Type: String
    Default: ""
    Description: Where players reach Parlor, for invite links. Empty means the address that each request arrives at.
  DeepLinkScheme:
    Type: String
    Default: sudokuduo
    Description: The scheme of an invite's link into the native app.
  CorsOrigins:
    Type: String
    Default: "*"
    Description: The origins whose pages may call the API, separated by commas.
  AppleAppIds:
    Type: String
    Default: ""
    Description: The iOS apps that open invite links, as TEAM.BUNDLE, separated by commas.
  AndroidPackage:
    Type: String
    Default: ""
    Description: The Android app that opens invite links.
  AndroidCertFingerprints:
    Type: String
    Default: ""
    Description: The SHA-256 fingerprints of that app's certificates, separated by commas.
  OidcIssuers:
    Type: String
    Default: ""
    Description: The OpenID issuers whose ID tokens sign players in, separated by commas. Each is its URL and then its audiences, separated by spaces.
  PrimaryIssuer:
    Type: String
    Default: ""
    Description: The issuer whose subjects are used as uids unchanged.
  OidcSharedSecretIssuer:
    Type: String
    Default: ""
    Description: The one issuer that signs with a shared secret.
  OidcSharedSecret:
    Type: String
    Default: ""
    NoEcho: true
    Description: That issuer's HS256 secret.
  ScoreFeedUrl:
    Type: String
    Default: ""
    Description: An ESPN NFL scoreboard to poll. Empty turns the feed off.
  MemoryMatchKeepsTurn:
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether finding a pair in Memory Flip earns another turn, unless a puzzle says otherwise.
  MemoryWhenBothOut:
    Type: String
    Default: end
    AllowedValues: [end, wait]
    Description: What a Memory Flip puzzle does when both players are out of flips, unless it says otherwise.

Conditions:
  HasScoreFeed: !Not [!Equals [!Ref ScoreFeedUrl, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Handler: bootstrap
    CodeUri: functions
    Architectures: [arm64]
    MemorySize: 128
    Environment:
      Variables:
        STACK_NAME: !Ref AWS::StackName
        PUBLIC_URL: !Ref PublicUrl
        DEEP_LINK_SCHEME: !Ref DeepLinkScheme
        SIGNING_SECRET: !Ref SigningSecret
        OIDC_ISSUERS: !Ref OidcIssuers
        PRIMARY_ISSUER: !Ref PrimaryIssuer
        OIDC_SHARED_SECRET_ISSUER: !Ref OidcSharedSecretIssuer
        OIDC_SHARED_SECRET: !Ref OidcSharedSecret
        SOCKET_CALLBACK_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live

Resources:
  # ---- Entrances

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      CorsConfiguration:
        AllowOrigins: !Split [",", !Ref CorsOrigins]
        AllowMethods: [GET, POST, PUT, PATCH, DELETE]
        AllowHeaders: [authorization, content-type, if-match, if-none-match, firebase-instance-id-token, x-firebase-appcheck]
        ExposeHeaders: [etag, retry-after]
        MaxAge: 7200

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-sockets
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${RealtimeFunction.Arn}/invocations

  SocketConnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $connect
      Target: !Sub integrations/${SocketIntegration}

  SocketMessageRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $default
      Target: !Sub integrations/${SocketIntegration}

  SocketDisconnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $disconnect
      Target: !Sub integrations/${SocketIntegration}

  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: [SocketConnectRoute, SocketMessageRoute, SocketDisconnectRoute]
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref RealtimeFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*

  # ---- State

  SigningSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: Signs Parlor's tokens
      GenerateSecretString: {PasswordLength: 64, ExcludePunctuation: true}

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  PlayersTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: dueShard, AttributeType: "N"}
        - {AttributeName: dueAt, AttributeType: "N"}
        - {AttributeName: lookupPk, AttributeType: S}
        - {AttributeName: lookupSk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  WalletsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: dueShard, AttributeType: "N"}
        - {AttributeName: dueAt, AttributeType: "N"}
        - {AttributeName: lookupPk, AttributeType: S}
        - {AttributeName: lookupSk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  SudokuTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: dueShard, AttributeType: "N"}
        - {AttributeName: dueAt, AttributeType: "N"}
        - {AttributeName: lookupPk, AttributeType: S}
        - {AttributeName: lookupSk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  SquaresTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: dueShard, AttributeType: "N"}
        - {AttributeName: dueAt, AttributeType: "N"}
        - {AttributeName: lookupPk, AttributeType: S}
        - {AttributeName: lookupSk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  MemoryTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: dueShard, AttributeType: "N"}
        - {AttributeName: dueAt, AttributeType: "N"}
        - {AttributeName: lookupPk, AttributeType: S}
        - {AttributeName: lookupSk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  # ---- Functions

  PlayersFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: players}}
    Properties:
      Description: Sign-in, profile, saved documents, wallet, leaderboards and inbox
      Timeout: 10
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
      Events:
        Guest: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/guest}}
        Refresh: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/refresh}}
        Link: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/link}}
        Me: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me}}
        Rename: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PATCH, Path: /api/me}}
        GetDocument: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/me/data/{name}"}}
        PutDocument: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/me/data/{name}"}}
        DeleteDocument: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/me/data/{name}"}}
        Inbox: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/notifications}}
        MarkRead: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/me/notifications/{id}/read"}}
        Leaderboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/leaderboards/{board}"}}
        Rank: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/rank}}
        Wallet: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/wallet}}
        Ledger: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/transactions}}
        Ticket: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/realtime/ticket}}
        Import: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/users/{uid}"}}
        User: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}"}}
        UserLedger: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/transactions"}}

  AccountFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: account}}
    Properties:
      Description: Export and deletion, across all areas
      Timeout: 29
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt MemoryTable.Arn, !Sub "${MemoryTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Export: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/export}}
        Delete: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/me}}

  FinishDeletionsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: finish-deletions}}
    Properties:
      Description: Finishes deletions that were cut off
      Timeout: 55
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt MemoryTable.Arn, !Sub "${MemoryTable.Arn}/index/*"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryFiveMinutes: {Type: Schedule, Properties: {Schedule: rate(5 minutes)}}

  MatchmakingFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: matchmaking}}
    Properties:
      Description: The ranked queue, cancelling, and the bot fallback
      Timeout: 30
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Search: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /matchmaking}}
        Cancel: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/sudoku/queue}}

  CreatePrivateMatchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: create-private-match}}
    Properties:
      Description: Opens an invite lobby
      Timeout: 10
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
      Events:
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /createPrivateMatch}}

  JoinPrivateMatchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: join-private-match}}
    Properties:
      Description: Seats the guest of an invite lobby
      Timeout: 15
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Join: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /joinPrivateMatch}}

  SudokuPlayFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: sudoku-play}}
    Properties:
      Description: Match state, moves, resigning, claims, rematches and practice
      Timeout: 10
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        List: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/sudoku/matches}}
        Match: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/sudoku/matches/{id}"}}
        Moves: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/moves"}}
        Resign: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/resign"}}
        Claim: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/claim"}}
        Here: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/here"}}
        Rematch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/rematch"}}
        Practice: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sudoku/practice}}
        AiProfile: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/sudoku/ai-profile}}

  UpdateEloFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: update-elo}}
    Properties:
      Description: Returns a match's rating result, applying it first if nobody has
      Timeout: 10
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Update: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /updateElo}}

  RateMatchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: rate-match}}
    Properties:
      Description: Applies a match's rating result when it ends
      Timeout: 30
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        SudokuStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SudokuTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["active"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed"]}}}}'

  CleanupMatchesFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: cleanup-matches}}
    Properties:
      Description: Plays out due lobbies, claims, bot finishes and time limits
      Timeout: 55
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}

  EnterBoardFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: enter-board}}
    Properties:
      Description: Buys squares
      Timeout: 29
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
      Events:
        Enter: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /enterBoard}}

  SquaresFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: squares}}
    Properties:
      Description: Games, boards, and the operator's routes for them
      Timeout: 29
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
      Events:
        Games: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/games}}
        Game: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/games/{id}"}}
        Boards: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/games/{id}/boards"}}
        Board: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/boards/{id}"}}
        Sold: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/boards/{id}/squares"}}
        Mine: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/squares}}
        Wins: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/wins}}
        CreateGame: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/games}}
        Score: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/games/{id}/score"}}
        Resolve: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/games/{id}/resolve"}}
        Scoreboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/scoreboard}}
        CreateBoard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/boards}}
        CancelBoard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/boards/{id}/cancel"}}
        Adjust: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/users/{uid}/adjustments"}}

  BoardFullFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: board-full}}
    Properties:
      Description: Draws a sold-out board's numbers and opens the next board
      Timeout: 30
      Environment:
        Variables:
          SQUARES_TABLE: !Ref SquaresTable
          WALLETS_TABLE: !Ref WalletsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
      Events:
        SquaresStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SquaresTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["board"]}, "status": {"S": ["sold_out"]}}}}'

  SettleBoardsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: settle-boards}}
    Properties:
      Description: Kick-off, payouts and refunds
      Timeout: 55
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        GameUpdated:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            Pattern:
              source: [parlor]
              detail-type: [game.updated]

  ScoreFeedFunction:
    Type: AWS::Serverless::Function
    Condition: HasScoreFeed
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: score-feed}}
    Properties:
      Description: Reads the scoreboard
      Timeout: 55
      Environment:
        Variables:
          SQUARES_TABLE: !Ref SquaresTable
          SCORE_FEED_URL: !Ref ScoreFeedUrl
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}

  MemoryFlipFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: memory-flip}}
    Properties:
      Description: Couples, puzzles and moves
      Timeout: 29
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          MEMORY_TABLE: !Ref MemoryTable
          MEMORY_MATCH_KEEPS_TURN: !Ref MemoryMatchKeepsTurn
          MEMORY_WHEN_BOTH_OUT: !Ref MemoryWhenBothOut
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt MemoryTable.Arn, !Sub "${MemoryTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Invite: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/couples/invite}}
        Join: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/couples/join}}
        Couple: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/couples/me}}
        Leave: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/couples/me}}
        Import: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/couples/{coupleId}"}}
        Start: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sync/memory-flip}}
        List: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/sync/memory-flip}}
        State: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/sync/memory-flip/{puzzleId}"}}
        Flip: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sync/memory-flip/flip}}
        Move: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sync/memory-flip/move}}
        Check: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sync/memory-flip/timeout-check}}

  TimeoutCheckFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: timeout-check}}
    Properties:
      Description: Plays out due turns, recharges and expiries
      Timeout: 55
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          MEMORY_TABLE: !Ref MemoryTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt MemoryTable.Arn, !Sub "${MemoryTable.Arn}/index/*"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}

  AuditFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: audit}}
    Properties:
      Description: The operator's read-only check of the books
      Timeout: 29
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:Query, dynamodb:Scan]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:Query, dynamodb:Scan]
              Resource: [!GetAtt WalletsTable.Arn, !Sub "${WalletsTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:Query, dynamodb:Scan]
              Resource: [!GetAtt SudokuTable.Arn, !Sub "${SudokuTable.Arn}/index/*"]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:GetItem, dynamodb:Query, dynamodb:Scan]
              Resource: [!GetAtt SquaresTable.Arn, !Sub "${SquaresTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
      Events:
        Audit: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/audit}}

  RelayFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: relay}}
    Properties:
      Description: Turns committed changes into events on the bus
      Timeout: 30
      Environment:
        Variables:
          EVENT_BUS: !Ref Bus
      Policies:
        - Statement:
            - Effect: Allow
              Action: [events:PutEvents]
              Resource: !GetAtt Bus.Arn
      Events:
        SudokuStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SudokuTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["lobby"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["active"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed"]}}}}'
        SquaresStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SquaresTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["game", "board"]}}}}'
        MemoryStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt MemoryTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            BisectBatchOnFunctionError: true
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["puzzle"]}}}}'

  NotifyFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: notify}}
    Properties:
      Description: Files events in inboxes and pushes them
      Timeout: 30
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        News:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            Pattern:
              source: [parlor]
              detail-type: [match.started, match.finished, board.entered, board.drawn, board.paid, board.refunded, puzzle.turn, puzzle.completed]

  RealtimeFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: realtime}}
    Properties:
      Description: WebSocket connect, ping and disconnect
      Timeout: 10
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !Sub "${PlayersTable.Arn}/index/*"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref SigningSecret
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: web}}
    Properties:
      Description: The browser app, invite pages, app-link files and the OpenAPI document
      Timeout: 10
      Environment:
        Variables:
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          APPLE_APP_IDS: !Ref AppleAppIds
          ANDROID_PACKAGE: !Ref AndroidPackage
          ANDROID_CERT_FINGERPRINTS: !Ref AndroidCertFingerprints
      Events:
        App: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /}}
        AppFile: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/app/{file+}"}}
        ClientFile: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/client/{file+}"}}
        Invite: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/join/{code}"}}
        Apple: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /.well-known/apple-app-site-association}}
        Android: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /.well-known/assetlinks.json}}
        OpenApi: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /openapi.json}}
        Health: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /health}}

Outputs:
  ApiUrl:
    Description: The API and the browser app
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  BusName:
    Description: The bus that carries Parlor's events
    Value: !Ref Bus
  SigningSecretArn:
    Description: The secret that signs tokens
    Value: !Ref SigningSecret
