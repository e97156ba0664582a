Parameters:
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
  MemoryRechargeSeconds:
    Type: String
    Default: ""
    AllowedPattern: ^([1-9][0-9]{0,3})?$
    ConstraintDescription: must be empty, or a number of seconds from 1 to 9999
    Description: How soon a Memory Flip player's flips come back. Empty means five hours.
