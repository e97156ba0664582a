Parameters:
  DeepLinkScheme:
    Type: String
    Default: sudokuduo
    AllowedPattern: ^[A-Za-z][A-Za-z0-9+.-]*$
    ConstraintDescription: must be a scheme such as sudokuduo, without the colon and slashes
    Description: The scheme of an invite's link into the native app.
