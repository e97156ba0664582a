AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Parlor, a server-authoritative backend for casual multiplayer games

# The local host reads this file too, for its tables, routes, triggers, settings and permissions.
# An entry marked "generated" is written from the areas' code. The others are written here.

Metadata:
  cfn-lint:
    config:
      ignore_checks:
        # A trace costs more than the request that it records, so tracing is a parameter and off by default.
        - WS1000
        # The functions share FunctionLogs, which has a retention. This rule looks only for a group named after each.
        - WS1004

Parameters:
  PublicUrl:
    Type: String
    Default: ""
    AllowedPattern: ^(https?://[^\s?#]+)?$
    ConstraintDescription: must be empty, or an address such as https://play.example.com
    Description: Where players reach Parlor, for links and passkeys. Empty means the address that each request arrives at.
  DeepLinkScheme: # generated
    Type: String
    Default: sudokuduo
    AllowedPattern: ^[A-Za-z][A-Za-z0-9+.-]*$
    ConstraintDescription: must be a scheme such as sudokuduo, without the colon and slashes
    Description: The scheme of an invite's link into the native app.
  CorsOrigins:
    Type: String
    Default: "*"
    # API Gateway refuses any other origin only halfway through a deployment, which then rolls back.
    AllowedPattern: ^((\*|https?://[^\s,/]+)(,(\*|https?://[^\s,/]+))*)?$
    ConstraintDescription: must be *, or http and https origins such as https://play.example.com, separated by commas, with no spaces or final slash
    Description: The origins whose pages may call the API, separated by commas. Empty allows only the API's own.
  AppleAppIds:
    Type: String
    Default: ""
    Description: The iOS apps that open invite links and use passkeys, as TEAM.BUNDLE, separated by commas.
  AndroidPackage:
    Type: String
    Default: ""
    Description: The Android app that opens invite links and uses passkeys.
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
    AllowedPattern: ^(none|[\s\S]{32,})?$
    ConstraintDescription: must be empty, the word none, or a secret of at least 32 characters
    Description: That issuer's HS256 secret, which the stack keeps in Secrets Manager. Empty, or the word none, if there is no such issuer.
  Games: # generated
    Type: String
    Default: all
    AllowedPattern: ^(all|none|(squares|sudoku|memory|four-in-a-row|goofspiel|spades)(, ?(squares|sudoku|memory|four-in-a-row|goofspiel|spades))*)$
    ConstraintDescription: must be all, none, or some of squares, sudoku, memory, four-in-a-row, goofspiel, spades
    Description: The games that take new play. What is under way in the others still finishes and pays.
  FairPlay:
    Type: String
    Default: enforce
    AllowedValues: [report, enforce]
    Description: What becomes of a flagged match. With enforce it joins the operators' queue and is left unrated. With report it is rated all the same.
  ScoreFeedUrl: # generated
    Type: String
    Default: ""
    Description: The scoreboard to poll, such as https://site.api.espn.com/apis/site/v2/sports/football/nfl/scoreboard with no query. Empty turns the feed off.
  ScoreFeedContact: # generated
    Type: String
    Default: ""
    AllowedPattern: ^[!-'*-~]*$
    ConstraintDescription: must be empty, or an address in ASCII with no spaces or brackets, such as https://example.com/contact
    Description: An https page where the scoreboard's owner can reach you, sent in the feed's User-Agent. Without one, PublicUrl or else the API's address is sent.
  FcmCredentialsArn:
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws[a-z-]*:secretsmanager:\S+-[A-Za-z0-9]{6})?$
    ConstraintDescription: must be empty, or a secret's whole ARN, which ends in a dash and six characters
    Description: A secret that holds the JSON key of a Firebase service account. Empty turns phone push off.
  FcmUrl:
    Type: String
    Default: ""
    AllowedPattern: ^(https?://[^\s?#]+)?$
    ConstraintDescription: must be empty, or an address such as https://fcm.googleapis.com
    Description: Where phone pushes are sent. Empty means Firebase Cloud Messaging itself.
  MemoryMatchKeepsTurn: # generated
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]
    Description: Whether finding a pair in Memory Flip earns another turn, unless a puzzle says otherwise.
  MemoryWhenBothOut: # generated
    Type: String
    Default: end
    AllowedValues: [end, wait]
    Description: What a Memory Flip puzzle does when both players are out of flips, unless it says otherwise.
  MemoryRechargeSeconds: # generated
    Type: String
    Default: ""
    AllowedPattern: ^([1-9][0-9]{0,3})?$
    ConstraintDescription: must be empty, or a number of seconds from 1 to 9999
    Description: How soon a Memory Flip player's flips come back. Empty means five hours.
  PasskeyOrigins: # generated
    Type: String
    Default: ""
    AllowedPattern: ^(https?://[^\s,/*]+(,https?://[^\s,/*]+)*)?$
    ConstraintDescription: must be empty, or origins such as https://game.example.com, separated by commas, with no spaces or final slash
    Description: The origins, besides Parlor's own, whose pages may use players' passkeys, separated by commas.
  ApiRateLimit:
    Type: Number
    Default: 500
    MinValue: 0
    Description: The requests a second that each route takes from all callers together.
  ApiBurstLimit:
    Type: Number
    Default: 1000
    MinValue: 0
    Description: The burst that each route takes.
  GuestRateLimit:
    Type: Number
    Default: 500
    MinValue: 0
    Description: The guest sign-ins a second that are taken from all callers together.
  GuestBurstLimit:
    Type: Number
    Default: 1000
    MinValue: 0
    Description: The burst of guest sign-ins.
  GuestsPerAddress:
    Type: String
    Default: "500"
    AllowedPattern: ^[0-9]{1,4}$
    ConstraintDescription: must be a whole number from 0 to 9999
    Description: The guests that one source address may create in an hour. 0 means no limit.
  OriginSecretHash:
    Type: String
    Default: ""
    AllowedPattern: ^([0-9A-Fa-f]{64})?$
    ConstraintDescription: must be empty, or a SHA-256 in 64 hexadecimal digits
    Description: Behind CloudFront, the SHA-256 of the X-Origin-Secret header that it adds. Limits then count each viewer's address, and not CloudFront's.
  HeavyMemorySize:
    Type: Number
    Default: 512
    MinValue: 512
    MaxValue: 10240
    Description: The megabytes of the functions that do the most at once, such as notify, which buy them CPU. 1769 is a whole core. Some new accounts refuse more than 512.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]
    Description: How long logs are kept.
  Tracing:
    Type: String
    Default: PassThrough
    AllowedValues: [PassThrough, Active]
    Description: Active sends a sample of invocations to X-Ray.
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: ^([^\s@,;]+@[^\s@,;]+)?$
    ConstraintDescription: must be empty, or one e-mail address
    Description: An address to subscribe to the alarms. It hears nothing until it has confirmed.
  CreateDashboard:
    Type: String
    Default: "true"
    AllowedValues: ["true", "false"]
    Description: Whether to create the dashboard, which is billed by the month past an account's first three.
  DomainName:
    Type: String
    Default: ""
    Description: A custom domain for the API and the browser app, such as play.example.com.
  CertificateArn:
    Type: String
    Default: ""
    Description: An ACM certificate for that domain, in the stack's region.
  HostedZoneId:
    Type: String
    Default: ""
    Description: The Route 53 zone to create that domain's record in. Empty leaves DNS to you.

Rules:
  DomainNeedsCertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs a CertificateArn.

Conditions:
  HasCors: !Not [!Equals [!Ref CorsOrigins, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasDashboard: !Equals [!Ref CreateDashboard, "true"]
  HasDomain: !Not [!Equals [!Ref DomainName, ""]]
  HasDomainRecord: !And [!Condition HasDomain, !Not [!Equals [!Ref HostedZoneId, ""]]]
  # sam deploy --guided takes no empty answer for a hidden parameter.
  HasSharedSecret: !And [!Not [!Equals [!Ref OidcSharedSecret, ""]], !Not [!Equals [!Ref OidcSharedSecret, none]]]
  IsTraced: !Equals [!Ref Tracing, Active]
  HasScoreFeed: !Not [!Equals [!Ref ScoreFeedUrl, ""]] # generated
  HasPhonePush: !Not [!Equals [!Ref FcmCredentialsArn, ""]]

Globals:
  Function:
    Runtime: provided.al2023
    Handler: bootstrap
    CodeUri: functions
    # Or x86_64. It is no parameter, since sam build and sam deploy could then be given different values.
    Architectures: [arm64]
    # Memory buys CPU, and 128 MB is a fourteenth of a core. docs/performance.md says who needs more.
    MemorySize: 128
    Tracing: !Ref Tracing
    LoggingConfig:
      LogGroup: !Ref FunctionLogs
      LogFormat: JSON
      # Embedded metrics have no level, and count as INFO.
      ApplicationLogLevel: INFO
      # Lambda's own lines about a successful invocation would cost more than the invocation.
      SystemLogLevel: WARN
    Environment:
      Variables:
        STACK_NAME: !Ref AWS::StackName
        PUBLIC_URL: !Ref PublicUrl
        GAMES: !Ref Games
        FAIR_PLAY: !Ref FairPlay
        GUESTS_PER_ADDRESS: !Ref GuestsPerAddress
        ORIGIN_SECRET_HASH: !Ref OriginSecretHash
        SIGNING_SECRET: !Ref SigningSecret
        OIDC_ISSUERS: !Ref OidcIssuers
        PRIMARY_ISSUER: !Ref PrimaryIssuer
        OIDC_SHARED_SECRET_ISSUER: !Ref OidcSharedSecretIssuer
        SOCKET_CALLBACK_URL: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
        # Empty on AWS. It is declared because sam local overrides only declared variables.
        PARLOR_AWS_ENDPOINT: ""

Resources:
  # ---- Entrances

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Otherwise API Gateway leaves out a part of the definition that it rejects, and the deployment succeeds.
      FailOnWarnings: true
      # The gateway has no authorizer: the functions check tokens. Unless that is declared, sam deploy --guided asks once for each route.
      Auth: {EnableIamAuthorizer: false}
      # Keep the !If. SAM takes an intrinsic directly under AllowOrigins for the whole configuration, and drops the rest.
      CorsConfiguration: !If
        - HasCors
        - AllowOrigins: !Split [",", !Ref CorsOrigins]
          AllowMethods: [GET, POST, PUT, PATCH, DELETE]
          AllowHeaders: [authorization, content-type, if-match, if-none-match, x-socket-id, firebase-instance-id-token, x-firebase-appcheck]
          ExposeHeaders: [etag, retry-after]
          MaxAge: 7200
        # An origin that cannot exist. With AWS::NoValue here, sam local would read neither branch.
        - AllowOrigins: [https://none.invalid]
      DefaultRouteSettings: {ThrottlingRateLimit: !Ref ApiRateLimit, ThrottlingBurstLimit: !Ref ApiBurstLimit}
      RouteSettings:
        POST /api/auth/guest: {ThrottlingRateLimit: !Ref GuestRateLimit, ThrottlingBurstLimit: !Ref GuestBurstLimit}
        # It is public and large, and no player needs it.
        GET /openapi.json: {ThrottlingRateLimit: 1, ThrottlingBurstLimit: 20}
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # The route, not the path, which can hold an invite code.
        Format: '{"requestId":"$context.requestId","lambdaRequestId":"$context.integration.requestId","route":"$context.routeKey","status":"$context.status","ms":"$context.responseLatency","error":"$context.integrationErrorMessage"}'

  Domain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Metadata:
      # The rule DomainNeedsCertificate keeps CertificateArn's empty default from getting here.
      cfn-lint: {config: {ignore_checks: [W1030]}}
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations:
        - {CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}

  DomainMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties:
      ApiId: !Ref Api
      DomainName: !Ref Domain
      Stage: !Ref Api.Stage

  DomainRecord:
    Type: AWS::Route53::RecordSet
    Condition: HasDomainRecord
    Properties:
      HostedZoneId: !Ref HostedZoneId
      Name: !Ref DomainName
      Type: A
      AliasTarget: {DNSName: !GetAtt Domain.RegionalDomainName, HostedZoneId: !GetAtt Domain.RegionalHostedZoneId}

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
    Metadata:
      # A WebSocket API can log only through a role that is set for the whole account, which a stack should not take over.
      cfn-lint: {config: {ignore_checks: [ES2000]}}
    DependsOn: [SocketConnectRoute, SocketMessageRoute, SocketDisconnectRoute]
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      DefaultRouteSettings: {ThrottlingRateLimit: !Ref ApiRateLimit, ThrottlingBurstLimit: !Ref ApiBurstLimit}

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

  OidcSecret:
    Type: AWS::SecretsManager::Secret
    Condition: HasSharedSecret
    Properties:
      Description: Checks the tokens of OidcSharedSecretIssuer
      SecretString: !Ref OidcSharedSecret

  Bus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Ref AWS::StackName

  PlayersTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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

  WalletsTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]

  SudokuTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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

  SquaresTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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
        - {AttributeName: status, AttributeType: S}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}
        - IndexName: lookup
          KeySchema: [{AttributeName: lookupPk, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}
        - IndexName: status
          KeySchema: [{AttributeName: status, KeyType: HASH}, {AttributeName: lookupSk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

  MemoryTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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

  PlayTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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

  PoolsTable: # generated
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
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
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema: [{AttributeName: dueShard, KeyType: HASH}, {AttributeName: dueAt, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [kind]}

  # ---- Functions
  #
  # A role has a table at one of two levels, and never action by action: what a commit sends depends on
  # the data, so a narrower role could not be proved whole.
  #
  #   read     BatchGetItem, GetItem, Query, and ConditionCheckItem, by which a commit guards what it read
  #   commit   those, and PutItem and DeleteItem
  #
  # Indexes are granted by name, and Scan only to the functions that walk whole tables. Any route
  # that takes a player's token commits to Players, since an outside token's first use creates the
  # player, and so does any push, which prunes closed sockets.
  #
  # A function that no route reaches has a Check rule and may post to a socket, which is how it answers
  # parlor check. The relay needs neither, since the check's write comes through it.
  #
  # A stream's reader has its role written out, because the one that SAM makes may read every stream in the account.

  PlayersFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: players}}
    Properties:
      Description: Sign-in, profile, saved documents, wallet, leaderboards, inbox and devices
      Timeout: 10
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
          PLAY_TABLE: !Ref PlayTable
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayersTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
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
        MarkAllRead: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/me/notifications/read}}
        Devices: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/devices}}
        PutDevice: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/me/devices/{deviceId}"}}
        DeleteDevice: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/me/devices/{deviceId}"}}
        Mute: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: /api/me/push}}
        Leaderboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/leaderboards/{board}"}}
        Rank: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/rank}}
        Wallet: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/wallet}}
        Ledger: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/transactions}}
        Ticket: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/realtime/ticket}}
        Import: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/users/{uid}"}}
        User: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}"}}
        UserLedger: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/transactions"}}
        ClearCookie: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/auth/cookie}}

  AccountFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: account}}
    Properties:
      Description: Export, deletion, and people to invite or block, across all areas
      Timeout: 29
      # An export reads every list that a player has.
      MemorySize: 512
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
          PLAY_TABLE: !Ref PlayTable
          POOLS_TABLE: !Ref PoolsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt MemoryTable.Arn, !GetAtt PlayTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt WalletsTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Export: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/export}}
        Delete: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/me}}
        ExportUser: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/export"}}
        DeleteUser: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/admin/users/{uid}"}}
        BlockPlayer: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/me/blocks/{uid}"}}
        InvitePerson: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/me/people/{uid}/invite"}}
        ListBlocks: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/blocks}}
        ListPeople: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/people}}
        ListPlayerBlocks: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/blocks"}}
        UnblockPlayer: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/me/blocks/{uid}"}}

  OperatorFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: operator}}
    Properties:
      Description: Operators, the log, statistics, and finding, reviewing and moderating players
      Timeout: 29
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
          PLAY_TABLE: !Ref PlayTable
          POOLS_TABLE: !Ref PoolsTable
          HAS_SCORE_FEED: !If [HasScoreFeed, "true", ""]
          EVENT_BUS: !Ref Bus
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          CORS_ORIGINS: !Ref CorsOrigins
          ALARM_TOPIC: !Ref Alarms
          HAS_PHONE_PUSH: !If [HasPhonePush, "true", ""]
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt MemoryTable.Arn, !GetAtt PlayTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayersTable.Arn}/index/lookup", !Sub "${SudokuTable.Arn}/index/lookup", !Sub "${SquaresTable.Arn}/index/lookup", !Sub "${MemoryTable.Arn}/index/lookup", !Sub "${PlayTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: [!GetAtt SudokuTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
            - Effect: Allow
              Action: [events:PutEvents]
              Resource: !GetAtt Bus.Arn
            - Effect: Allow
              Action: [sns:GetTopicAttributes]
              Resource: !Ref Alarms
      Events:
        Me: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/me}}
        Operators: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/operators}}
        Revoke: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/admin/operators/{name}"}}
        Log: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/log}}
        Reports: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/reports}}
        Report: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/reports/{id}"}}
        CloseReport: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/reports/{id}/close"}}
        Stats: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/stats}}
        Search: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/users}}
        Matches: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/matches"}}
        Match: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/matches/{id}"}}
        PlayMatches: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/play/{game}"}}
        PlayMatch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/play/{id}"}}
        Pools: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/pools"}}
        Pool: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/pools/{id}"}}
        DeletePool: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/admin/pools/{id}"}}
        Puzzles: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/puzzles"}}
        ImportCouples: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/import/couples}}
        Entries: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/entries"}}
        Suspend: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/users/{uid}/suspension"}}
        Unsuspend: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/admin/users/{uid}/suspension"}}
        Rename: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/users/{uid}/name"}}
        AdjustRating: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/users/{uid}/rating-adjustments"}}
        AnnulMatch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/matches/{id}/annul"}}
        AnnulTimeouts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/annulments}}
        PrepareCheck: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/checks/{id}"}}
        StartCheck: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/checks/{id}"}}
        GetMatchRatings: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/matches/{id}/ratings"}}
        PreviewAnnulments: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/annulments/preview}}

  FinishDeletionsFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: finish-deletions}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Finishes deletions and moderation that were cut off, ends suspensions, and adds up the statistics
      Timeout: 55
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
          PLAY_TABLE: !Ref PlayTable
          POOLS_TABLE: !Ref PoolsTable
          FCM_CREDENTIALS: !Ref FcmCredentialsArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt MemoryTable.Arn, !GetAtt PlayTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayersTable.Arn}/index/due", !Sub "${PlayersTable.Arn}/index/lookup", !Sub "${SudokuTable.Arn}/index/lookup", !Sub "${SquaresTable.Arn}/index/lookup", !Sub "${MemoryTable.Arn}/index/lookup", !Sub "${PlayTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryFiveMinutes: {Type: Schedule, Properties: {Schedule: rate(5 minutes)}}
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  WalletFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: wallet}}
    Properties:
      Description: The operator's adjustments of balances
      Timeout: 29
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        AdjustBalance: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/users/{uid}/adjustments"}}

  ImportFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: import}}
    Properties:
      Description: Imports players in bulk, with their wallets and documents
      Timeout: 29
      # It takes 250 players at a time.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        ImportPlayers: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/import/players}}

  MatchmakingFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: matchmaking}}
    Properties:
      Description: The ranked queue, cancelling, and the bot fallback
      Timeout: 29
      # It deals a puzzle and writes the match.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${SudokuTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
            - Effect: Allow
              Action: [lambda:GetAccountSettings]
              Resource: "*"
      Events:
        Search: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /matchmaking}}
        Cancel: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/sudoku/queue}}

  CreatePrivateMatchFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: create-private-match}}
    Properties:
      Description: Opens an invite lobby
      Timeout: 10
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
          DEEP_LINK_SCHEME: !Ref DeepLinkScheme
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /createPrivateMatch}}

  JoinPrivateMatchFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: join-private-match}}
    Properties:
      Description: Seats the guest of an invite lobby
      Timeout: 15
      # It deals a puzzle and writes the match.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Join: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /joinPrivateMatch}}
        Preview: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/sudoku/invites/{code}"}}

  SudokuPlayFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: sudoku-play}}
    Properties:
      Description: Match state, moves, resigning, claims, rematches and practice
      Timeout: 10
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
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
        Report: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/report"}}
        Rematch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/rematch"}}
        Withdraw: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/sudoku/matches/{id}/rematch"}}
        Practice: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/sudoku/practice}}
        AiProfile: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/sudoku/ai-profile}}
        LeaveLobby: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/sudoku/matches/{id}/leave-lobby"}}
        PreviewResignation: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/sudoku/matches/{id}/resign"}}

  UpdateEloFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: update-elo}}
    Properties:
      Description: Returns a match's rating result, applying it first if nobody has
      Timeout: 10
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        Update: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /updateElo}}

  RateMatchFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: rate-match}
      # A check's event is not kept, since the check reports the loss.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Applies a match's rating result when it ends
      Timeout: 30
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Role: !GetAtt RateMatchRole.Arn
      Events:
        SudokuStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SudokuTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["active"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed"]}}}}'
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  RateMatchRole: # generated
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
        - !If [IsTraced, !Sub "arn:${AWS::Partition}:iam::aws:policy/AWSXRayDaemonWriteAccess", !Ref AWS::NoValue]
      Policies:
        - PolicyName: work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
        - PolicyName: stream
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
                Resource: [!GetAtt SudokuTable.StreamArn]
              - {Effect: Allow, Action: "dynamodb:ListStreams", Resource: "*"}
              - {Effect: Allow, Action: "sqs:SendMessage", Resource: !GetAtt StreamDeadLetters.Arn}

  CleanupMatchesFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: cleanup-matches}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Plays out due lobbies, claims, bot finishes and time limits
      Timeout: 55
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${SudokuTable.Arn}/index/due"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  EnterBoardFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: enter-board}}
    Properties:
      Description: Buys squares
      Timeout: 29
      # Buyers of one board go one after another, so each must be quick.
      MemorySize: 512
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        Enter: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /enterBoard}}

  SquaresFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: squares}}
    Properties:
      Description: Games, boards, and the operator's routes for them
      Timeout: 29
      # It reads whole scoreboards, and pages of boards.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${SquaresTable.Arn}/index/lookup", !Sub "${SquaresTable.Arn}/index/status"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        Games: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/games}}
        Game: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/games/{id}"}}
        Boards: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/games/{id}/boards"}}
        Board: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/boards/{id}"}}
        Sold: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/boards/{id}/squares"}}
        Watch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/boards/{id}/watch"}}
        Selections: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /getBoardUserSelections}}
        Mine: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/squares}}
        Wins: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/wins}}
        CreateGame: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/games}}
        Score: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/admin/games/{id}/score"}}
        Resolve: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/games/{id}/resolve"}}
        Dispute: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/games/{id}/dispute"}}
        Entries: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/boards/{id}/entries"}}
        Void: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/boards/{id}/void"}}
        Scoreboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/scoreboard}}
        CreateBoard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/admin/boards}}
        CancelBoard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/boards/{id}/cancel"}}
        PreviewCancellation: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/boards/{id}/cancel/preview"}}
        PreviewResolution: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/games/{id}/resolve/preview"}}
        PreviewScore: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/games/{id}/score/preview"}}

  BoardFullFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: board-full}
      # A check's event is not kept, since the check reports the loss.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Draws a sold-out board's numbers and opens the next board
      Timeout: 30
      Environment:
        Variables:
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Role: !GetAtt BoardFullRole.Arn
      Events:
        SquaresStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SquaresTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["board"]}, "status": {"S": ["sold_out"]}}}}'
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  BoardFullRole: # generated
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
        - !If [IsTraced, !Sub "arn:${AWS::Partition}:iam::aws:policy/AWSXRayDaemonWriteAccess", !Ref AWS::NoValue]
      Policies:
        - PolicyName: work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: [!GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn]
              - Effect: Allow
                Action: [execute-api:ManageConnections]
                Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
        - PolicyName: stream
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
                Resource: [!GetAtt SquaresTable.StreamArn]
              - {Effect: Allow, Action: "dynamodb:ListStreams", Resource: "*"}
              - {Effect: Allow, Action: "sqs:SendMessage", Resource: !GetAtt StreamDeadLetters.Arn}

  SettleBoardsFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: settle-boards}
      # A tick that cannot be delivered is not kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES4000]}}
    Properties:
      Description: Kick-off, payouts, refunds and corrections
      Timeout: 55
      # One invocation at a time takes a game's news round all its boards.
      MemorySize: !Ref HeavyMemorySize
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 3600
        DestinationConfig: {OnFailure: {Type: SQS, Destination: !GetAtt EventDeadLetters.Arn}}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SQUARES_TABLE: !Ref SquaresTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${SquaresTable.Arn}/index/due", !Sub "${SquaresTable.Arn}/index/status"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        GameUpdated:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {MaximumRetryAttempts: 20, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt EventDeadLetters.Arn}
            Pattern:
              source: [parlor]
              detail-type: [game.updated]
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  ScoreFeedFunction: # generated
    Type: AWS::Serverless::Function
    Condition: HasScoreFeed
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: score-feed}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Reads the scoreboard
      Timeout: 55
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          SQUARES_TABLE: !Ref SquaresTable
          POOLS_TABLE: !Ref PoolsTable
          SCORE_FEED_URL: !Ref ScoreFeedUrl
          SCORE_FEED_CONTACT: !Ref ScoreFeedContact
          API_URL: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${SquaresTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  PoolsFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: pools}}
    Properties:
      Description: Office pools. It cannot reach the wallets
      Timeout: 29
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          SQUARES_TABLE: !Ref SquaresTable
          POOLS_TABLE: !Ref PoolsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/pools}}
        List: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/pools}}
        Pool: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/pools/{code}"}}
        Watch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/watch"}}
        Squares: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/squares"}}
        Release: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/release"}}
        Draw: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/draw"}}
        Paid: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/paid"}}
        Rename: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/rename"}}
        Remove: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/remove"}}
        Lock: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/lock"}}
        Cancel: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/cancel"}}
        Code: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/code"}}
        Report: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/report"}}
        Mute: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/pools/{code}/mute"}}
        IsMuted: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/pools/{code}/mute"}}
        Score: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/pools/{code}/score"}}
        GetPoolQr: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/pools/{code}/qr"}}

  PoolSweepFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: pool-sweep}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Draws pools at kick-off, and takes scores round them
      Timeout: 55
      # It takes a game's news round all its pools.
      MemorySize: 512
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          SQUARES_TABLE: !Ref SquaresTable
          POOLS_TABLE: !Ref PoolsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PoolsTable.Arn}/index/due"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        GameUpdated:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 60}
            Pattern:
              source: [parlor]
              detail-type: [game.updated]
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  MemoryFlipFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: memory-flip}}
    Properties:
      Description: Couples, puzzles and moves
      Timeout: 29
      # It deals a deck and writes the puzzle.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          MEMORY_TABLE: !Ref MemoryTable
          MEMORY_MATCH_KEEPS_TURN: !Ref MemoryMatchKeepsTurn
          MEMORY_WHEN_BOTH_OUT: !Ref MemoryWhenBothOut
          MEMORY_RECHARGE_SECONDS: !Ref MemoryRechargeSeconds
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt MemoryTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${MemoryTable.Arn}/index/due"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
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

  TimeoutCheckFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: timeout-check}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Plays out due turns, recharges and expiries
      Timeout: 55
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          MEMORY_TABLE: !Ref MemoryTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt MemoryTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${MemoryTable.Arn}/index/due"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  PlayFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: play}}
    Properties:
      Description: Queues, lobbies, actions and leaderboards of the games that are written on the Game trait
      Timeout: 29
      # A bot thinks inside its opponent's request.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          PLAY_TABLE: !Ref PlayTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayTable.Arn}/index/lookup"]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
            - Effect: Allow
              Action: [lambda:GetAccountSettings]
              Resource: "*"
      Events:
        Games: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/play}}
        Join: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/play/join}}
        Preview: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/invites/{code}"}}
        Search: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/queue"}}
        Cancel: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/play/{game}/queue"}}
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches"}}
        List: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/matches"}}
        Match: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/matches/{id}"}}
        Act: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/actions"}}
        Start: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/start"}}
        Resign: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/resign"}}
        Rematch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/rematch"}}
        Withdraw: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/play/{game}/matches/{id}/rematch"}}
        Report: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/report"}}
        Replay: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/matches/{id}/replay"}}
        Leaderboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/leaderboard"}}
        Rank: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/rank"}}
        LeavePlayLobby: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/leave-lobby"}}
        ListUnfinishedPlayMatches: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/play/unfinished}}
        PreviewPlayResignation: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/matches/{id}/resign"}}
        ReviewPlayReplay: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/play/{id}/replay"}}
        AdmitPlaySpectators: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/spectators"}}
        DismissPlaySpectators: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/play/{game}/matches/{id}/spectators"}}
        GetPlayGame: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}"}}
        ListPlayTables: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/{game}/tables"}}
        ReturnToPlaySeat: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/play/{game}/matches/{id}/return"}}
        SetPlaySeat: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/api/play/{game}/matches/{id}/seats/{seat}"}}
        WatchPlayMatch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/watch/{code}"}}
        WatchPlayReplay: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/play/watch/{code}/replay"}}

  PlaySweepFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: play-sweep}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Plays out those games' clocks, and takes deleted and suspended players out of their matches
      Timeout: 55
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          PLAY_TABLE: !Ref PlayTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayTable.Arn}/index/due"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        PlayerRemoved:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 60}
            Pattern:
              source: [parlor]
              detail-type: [play.player_removed, play.annulled]
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  SessionsFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: sessions}}
    Properties:
      Description: Sessions, device codes and passkeys
      Timeout: 10
      # A player waits while it checks a passkey's signature.
      MemorySize: 256
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          PASSKEY_ORIGINS: !Ref PasskeyOrigins
          ANDROID_CERT_FINGERPRINTS: !Ref AndroidCertFingerprints
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/DELETE/@connections/*
      Events:
        AddPasskey: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/me/passkeys}}
        ListPasskeys: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/passkeys}}
        ListPlayerSessions: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/api/admin/users/{uid}/sessions"}}
        ListSessions: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/me/sessions}}
        MakeDeviceCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/device-code}}
        NewPasskeyOptions: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/me/passkeys/options}}
        PasskeySignInOptions: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/passkey/options}}
        RemovePasskey: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/me/passkeys/{id}"}}
        SignInWithCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/device}}
        SignInWithPasskey: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/passkey}}
        SignOutOthers: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: /api/me/sessions}}
        SignOutPlayer: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/api/admin/users/{uid}/sign-out"}}
        SignOutSession: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/api/me/sessions/{id}"}}
        PreviewDeviceCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: /api/auth/device/preview}}

  AuditFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: audit}}
    Properties:
      Description: The operator's read-only check of the books
      Timeout: 29
      Environment:
        Variables:
          OIDC_SECRET_ARN: !If [HasSharedSecret, !Ref OidcSecret, ""]
          PLAYERS_TABLE: !Ref PlayersTable
          WALLETS_TABLE: !Ref WalletsTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          PLAY_TABLE: !Ref PlayTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt WalletsTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: [!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]
      Events:
        Audit: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /api/admin/audit}}

  BackfillFunction: # generated
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: backfill}
      # A failed tick is neither retried nor kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES1007, ES4000]}}
    Properties:
      Description: Brings the items of earlier releases up to date, once
      Timeout: 290
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
          SQUARES_TABLE: !Ref SquaresTable
          PLAY_TABLE: !Ref PlayTable
          POOLS_TABLE: !Ref PoolsTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PlayTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: [!GetAtt PlayersTable.Arn, !GetAtt SudokuTable.Arn, !GetAtt SquaresTable.Arn, !GetAtt PlayTable.Arn, !GetAtt PoolsTable.Arn]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        EveryFiveMinutes: {Type: Schedule, Properties: {Schedule: rate(5 minutes)}}
        Check: {Type: EventBridgeRule, Properties: {EventBusName: !Ref Bus, Pattern: {source: [parlor], detail-type: [check.probe], detail: {via: [bus]}}}}

  RelayFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: relay}}
    Properties:
      Description: Turns committed changes into events on the bus
      Timeout: 30
      Environment:
        Variables:
          EVENT_BUS: !Ref Bus
      Role: !GetAtt RelayRole.Arn
      Events:
        PlayersStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt PlayersTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["invitation"]}}}}'
                - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["wayInAdded"]}}}}'
        WalletsStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt WalletsTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["line"]}}}}'
        SudokuStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SudokuTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["lobby"]}}, "NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["match"]}, "status": {"S": ["completed", "abandoned"]}}}}'
        SquaresStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt SquaresTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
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
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["puzzle", "couple"]}}}}'
        PlayStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt PlayTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName": ["INSERT"], "dynamodb": {"NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"OldImage": {"status": {"S": ["lobby", "noteworthy"]}}, "NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["active"]}}}}'
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["playMatch"]}, "status": {"S": ["noteworthy", "completed", "abandoned"]}}}}'
                - Pattern: '{"dynamodb": {"NewImage": {"kind": {"S": ["check"]}}}}'
        PoolsStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt PoolsTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 25
            MaximumRetryAttempts: 8
            MaximumRecordAgeInSeconds: 21600
            BisectBatchOnFunctionError: true
            DestinationConfig: {OnFailure: {Destination: !GetAtt StreamDeadLetters.Arn}}
            FunctionResponseTypes: [ReportBatchItemFailures]
            FilterCriteria:
              Filters:
                - Pattern: '{"eventName": ["MODIFY"], "dynamodb": {"NewImage": {"kind": {"S": ["pool"]}}}}'

  RelayRole: # generated
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}]
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
        - !If [IsTraced, !Sub "arn:${AWS::Partition}:iam::aws:policy/AWSXRayDaemonWriteAccess", !Ref AWS::NoValue]
      Policies:
        - PolicyName: work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [events:PutEvents]
                Resource: !GetAtt Bus.Arn
        - PolicyName: stream
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
                Resource: [!GetAtt PlayersTable.StreamArn, !GetAtt WalletsTable.StreamArn, !GetAtt SudokuTable.StreamArn, !GetAtt SquaresTable.StreamArn, !GetAtt MemoryTable.StreamArn, !GetAtt PlayTable.StreamArn, !GetAtt PoolsTable.StreamArn]
              - {Effect: Allow, Action: "dynamodb:ListStreams", Resource: "*"}
              - {Effect: Allow, Action: "sqs:SendMessage", Resource: !GetAtt StreamDeadLetters.Arn}

  NotifyFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: notify}}
    Properties:
      Description: Files events in inboxes, and pushes them and what they changed
      Timeout: 30
      # One event can concern a hundred players.
      MemorySize: !Ref HeavyMemorySize
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 3600
        DestinationConfig: {OnFailure: {Type: SQS, Destination: !GetAtt EventDeadLetters.Arn}}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SQUARES_TABLE: !Ref SquaresTable
          MEMORY_TABLE: !Ref MemoryTable
          PLAY_TABLE: !Ref PlayTable
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt SquaresTable.Arn, !GetAtt MemoryTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
      Events:
        News:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {MaximumRetryAttempts: 20, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt EventDeadLetters.Arn}
            Pattern:
              source: [parlor]
              detail-type:
                - invite.sent
                - game.updated
                - board.entered
                - board.drawn
                - board.paid
                - board.refunded
                - board.voided
                - board.corrected
                - board.updated
                - pool.updated
                - pool.released
                - pool.drawn
                - pool.cancelled
                - pool.won
                - pool.corrected
                - pool.unfinished
                - match.started
                - match.finished
                - match.rematch_offered
                - couple.formed
                - couple.ended
                - puzzle.turn
                - puzzle.reminder
                - puzzle.lapsed
                - puzzle.completed
                - play.started
                - play.turn
                - play.reminder
                - play.timed_out
                - play.lobby_closed
                - play.finished
                - play.abandoned
                - play.rematch_offered
                - account.way_in_added
                - wallet.changed
                - wallet.adjusted
                - check.probe

  PhonePushFunction: # generated
    Type: AWS::Serverless::Function
    Condition: HasPhonePush
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: {Binary: phone-push}
      # A tick that cannot be delivered is not kept, since the next one does the same work.
      cfn-lint: {config: {ignore_checks: [ES4000]}}
    Properties:
      Description: Rings phones through Firebase Cloud Messaging, and tries again what failed
      Timeout: 55
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        MaximumEventAgeInSeconds: 3600
        DestinationConfig: {OnFailure: {Type: SQS, Destination: !GetAtt EventDeadLetters.Arn}}
      Environment:
        Variables:
          PLAYERS_TABLE: !Ref PlayersTable
          SUDOKU_TABLE: !Ref SudokuTable
          MEMORY_TABLE: !Ref MemoryTable
          PLAY_TABLE: !Ref PlayTable
          FCM_CREDENTIALS: !Ref FcmCredentialsArn
          FCM_URL: !Ref FcmUrl
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
              Resource: [!GetAtt PlayersTable.Arn]
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
              Resource: [!GetAtt SudokuTable.Arn, !GetAtt MemoryTable.Arn, !GetAtt PlayTable.Arn]
            - Effect: Allow
              Action: [dynamodb:Query]
              Resource: [!Sub "${PlayersTable.Arn}/index/due"]
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !Ref FcmCredentialsArn
      Events:
        EveryMinute: {Type: Schedule, Properties: {Schedule: rate(1 minute)}}
        News:
          Type: EventBridgeRule
          Properties:
            EventBusName: !Ref Bus
            RetryPolicy: {MaximumRetryAttempts: 20, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt EventDeadLetters.Arn}
            Pattern:
              source: [parlor]

  RealtimeFunction: # generated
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
              Resource: [!GetAtt PlayersTable.Arn]
            - Effect: Allow
              Action: [secretsmanager:GetSecretValue]
              Resource: !GetAtt SigningSecret.Id
            - Effect: Allow
              Action: [execute-api:ManageConnections]
              Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  WebFunction: # generated
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: rust-cargolambda, BuildProperties: {Binary: web}}
    Properties:
      Description: The browser app, invite pages, app-link files and the OpenAPI document
      Timeout: 10
      Environment:
        Variables:
          DEEP_LINK_SCHEME: !Ref DeepLinkScheme
          SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
          PASSKEY_ORIGINS: !Ref PasskeyOrigins
          APPLE_APP_IDS: !Ref AppleAppIds
          ANDROID_PACKAGE: !Ref AndroidPackage
          ANDROID_CERT_FINGERPRINTS: !Ref AndroidCertFingerprints
      Events:
        App: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /}}
        AppFile: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/app/{proxy+}"}}
        Invite: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/join/{code}"}}
        PlayInvite: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/play/join/{code}"}}
        Pool: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/pools/{code}"}}
        Apple: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /.well-known/apple-app-site-association}}
        Android: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /.well-known/assetlinks.json}}
        OpenApi: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /openapi.json}}
        Health: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /health}}
        GetProxy: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/{proxy+}"}}
        RelatedOrigins: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: /.well-known/webauthn}}

  # ---- Dead letters

  # Where in a stream a reader gave up. The records themselves stay in the stream, for 24 hours.
  StreamDeadLetters:
    Type: AWS::SQS::Queue
    Metadata:
      # This is a dead-letter queue, and needs none of its own.
      cfn-lint: {config: {ignore_checks: [ES6000]}}
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  # Whole events that the bus could not deliver, or that a function kept failing on.
  EventDeadLetters:
    Type: AWS::SQS::Queue
    Metadata:
      # This is a dead-letter queue, and needs none of its own.
      cfn-lint: {config: {ignore_checks: [ES6000]}}
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  EventDeadLettersPolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref EventDeadLetters]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            Resource: !GetAtt EventDeadLetters.Arn
            Condition:
              ArnLike:
                aws:SourceArn: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:rule/${Bus}/*

  # ---- Logs, alarms and the dashboard

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # A handler that fails answers 500 or reports the record, so Lambda's Errors metric stays at zero.
  # This counts the line that it logs, and Lambda's report of a crash or a timeout.
  LoggedErrors:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref FunctionLogs
      FilterPattern: '{ ($.level = "ERROR") || (($.type = "platform.report") && ($.record.status != "success")) }'
      MetricTransformations:
        - {MetricNamespace: !Sub "Parlor/${AWS::StackName}", MetricName: LoggedErrors, MetricValue: "1"}

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Metadata:
      # An alarm whose mail is lost still shows in CloudWatch.
      cfn-lint: {config: {ignore_checks: [ES7000]}}
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  ErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A function logged an error, crashed or timed out.
      Namespace: !Sub Parlor/${AWS::StackName}
      MetricName: LoggedErrors
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  ServerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered more than ten requests with a 5xx in five minutes.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 10
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  StreamDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A stream reader gave up on records. They can be replayed for 24 hours.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt StreamDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  EventDeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An event from the bus was not handled. It can be replayed for 14 days.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt EventDeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  RelayAgeAlarm: # generated
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: relay is more than two minutes behind a stream.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref RelayFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 120000
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  RateMatchAgeAlarm: # generated
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: rate-match is more than two minutes behind a stream.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref RateMatchFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 120000
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  BoardFullAgeAlarm: # generated
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: board-full is more than two minutes behind a stream.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref BoardFullFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 120000
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  OverdueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A deadline has waited more than ten minutes to be played out.
      Namespace: Parlor
      MetricName: OverdueSeconds
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 600
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  DisputedAlarm: # generated
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A score changed after its period was paid. The game waits for an operator.
      Namespace: Parlor
      MetricName: DisputedGames
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      Threshold: 0
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  FeedAlarm: # generated
    Type: AWS::CloudWatch::Alarm
    Condition: HasScoreFeed
    Properties:
      AlarmDescription: The scoreboard, or a game on it that has boards or pools, could not be read more than five times in a quarter of an hour.
      Namespace: Parlor
      MetricName: FeedFailures
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 1
      Threshold: 5
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  PhonePushAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasPhonePush
    Properties:
      AlarmDescription: More than five messages to phones failed in a quarter of an hour, for a cause that is no one phone's.
      Namespace: Parlor
      MetricName: PhonePushFailures
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 900
      EvaluationPeriods: 1
      Threshold: 5
      ComparisonOperator: GreaterThanThreshold
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  Dashboard: # generated
    Type: AWS::CloudWatch::Dashboard
    Condition: HasDashboard
    Properties:
      # Dashboard names are shared by all regions.
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "alarm", "width": 24, "height": 3, "properties": {"title": "Alarms", "alarms": [
            "${ErrorsAlarm.Arn}",
            "${ServerErrorsAlarm.Arn}",
            "${StreamDeadLettersAlarm.Arn}",
            "${EventDeadLettersAlarm.Arn}",
            "${RelayAgeAlarm.Arn}",
            "${RateMatchAgeAlarm.Arn}",
            "${BoardFullAgeAlarm.Arn}",
            "${OverdueAlarm.Arn}",
            "${DisputedAlarm.Arn}"]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Requests", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/ApiGateway", "Count", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "4xx", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "5xx", "ApiId", "${Api}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Latency in ms, with the wait in matchmaking", "region": "${AWS::Region}", "stat": "p50", "period": 300, "metrics": [
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}"],
            ["AWS/ApiGateway", "Latency", "ApiId", "${Api}", {"stat": "p99"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Sockets", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/ApiGateway", "ConnectCount", "ApiId", "${SocketApi}"],
            ["AWS/ApiGateway", "MessageCount", "ApiId", "${SocketApi}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Matchmaking wait in ms", "region": "${AWS::Region}", "stat": "p50", "period": 300, "metrics": [
            ["Parlor", "MatchmakingWait", "Stack", "${AWS::StackName}"],
            ["Parlor", "MatchmakingWait", "Stack", "${AWS::StackName}", {"stat": "p90"}]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Share of searches given a bot", "region": "${AWS::Region}", "stat": "Average", "period": 300, "metrics": [
            ["Parlor", "BotShare", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Conflicts and errors", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Parlor", "Conflicts", "Stack", "${AWS::StackName}"],
            ["Parlor/${AWS::StackName}", "LoggedErrors"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Payouts in cents", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Parlor", "PayoutCents", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Scoreboard failures", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Parlor", "FeedFailures", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Phone pushes", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["Parlor", "PhonePushes", "Stack", "${AWS::StackName}"],
            ["Parlor", "PhoneDeviceFailures", "Stack", "${AWS::StackName}"],
            ["Parlor", "PhoneTokensDropped", "Stack", "${AWS::StackName}"],
            ["Parlor", "PhonePushFailures", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Stream age in ms", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${RelayFunction}"],
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${BoardFullFunction}"],
            ["AWS/Lambda", "IteratorAge", "FunctionName", "${RateMatchFunction}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Write units", "region": "${AWS::Region}", "stat": "Sum", "period": 300, "metrics": [
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${PlayersTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${WalletsTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${SudokuTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${SquaresTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${MemoryTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${PlayTable}"],
            ["AWS/DynamoDB", "ConsumedWriteCapacityUnits", "TableName", "${PoolsTable}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Most overdue deadline in seconds", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["Parlor", "OverdueSeconds", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${StreamDeadLetters.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${EventDeadLetters.QueueName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Lambda in the whole account", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/Lambda", "ConcurrentExecutions"],
            ["AWS/Lambda", "Throttles", {"stat": "Sum"}]]}}
        ]}

Outputs:
  ApiUrl:
    Description: The API and the browser app
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  BusName:
    Description: The bus that carries Parlor's events
    Value: !Ref Bus
  SigningSecretArn:
    Description: The secret that signs tokens
    Value: !GetAtt SigningSecret.Id
  SocketUrl:
    Description: The WebSocket API. Clients get it, with a ticket, from POST /api/realtime/ticket
    Value: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
  DomainTarget:
    Condition: HasDomain
    Description: What the custom domain's DNS record must point at
    Value: !GetAtt Domain.RegionalDomainName
  AlarmTopicArn:
    Description: The topic that alarms are published to
    Value: !Ref Alarms
  FunctionLogGroup:
    Description: The log group of all functions
    Value: !Ref FunctionLogs
  AccessLogGroup:
    Description: The log group of the HTTP API
    Value: !Ref AccessLogs
  StreamDeadLettersUrl:
    Description: The queue of stream positions that a reader gave up on
    Value: !Ref StreamDeadLetters
  EventDeadLettersUrl:
    Description: The queue of events that were not handled
    Value: !Ref EventDeadLetters
