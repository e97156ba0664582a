Parameters:
  ScoreFeedUrl:
    Type: String
    Default: ""
    Description: The scoreboard to poll, such as https://site.api.espn.com/apis/site/v2/sports/football/nfl/scoreboard with no query. Empty turns the feed off.
  ScoreFeedContact:
    Type: String
    Default: ""
    AllowedPattern: ^[!-'*-~]*$
    ConstraintDescription: must be empty, or an address in ASCII with no spaces or brackets, such as https://example.com/contact
    Description: An https page where the scoreboard's owner can reach you, sent in the feed's User-Agent. Without one, PublicUrl or else the API's address is sent.

Conditions:
  HasScoreFeed: !Not [!Equals [!Ref ScoreFeedUrl, ""]]

Resources:
  DisputedAlarm:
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

  FeedAlarm:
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
