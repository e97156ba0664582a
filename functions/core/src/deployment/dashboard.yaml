Resources:
  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Condition: HasDashboard
    Properties:
      # Dashboard names are shared by all regions.
      DashboardName: !Sub ${AWS::StackName}-${AWS::Region}
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "alarm", "width": 24, "height": 3, "properties": {"title": "Alarms", "alarms": [
            ALARMS]}},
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
          WIDGETS
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Most overdue deadline in seconds", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["Parlor", "OverdueSeconds", "Stack", "${AWS::StackName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Dead letters", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${StreamDeadLetters.QueueName}"],
            ["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${EventDeadLetters.QueueName}"]]}},
          {"type": "metric", "width": 8, "height": 6, "properties": {"title": "Lambda in the whole account", "region": "${AWS::Region}", "stat": "Maximum", "period": 300, "metrics": [
            ["AWS/Lambda", "ConcurrentExecutions"],
            ["AWS/Lambda", "Throttles", {"stat": "Sum"}]]}}
        ]}
