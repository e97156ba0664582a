Parameters:
  PasskeyOrigins:
    Type: String
    Default: ""
    AllowedPattern: ^(https?://[^\s,/*]+(,https?://[^\s,/*]+)*)?$
    ConstraintDescription: must be empty, or origins such as https://game.example.com, separated by commas, with no spaces or final slash
    Description: The origins, besides Parlor's own, whose pages may use players' passkeys, separated by commas.
