// A shadow beside each body. Usage: dotnet run [ADDRESS [CERTIFICATE TOKEN_FILE]]
using System.Security.Cryptography.X509Certificates;
using Google.Protobuf;
using Grpc.Core;
using Grpc.Net.Client;
using Kinesync.V1;
using Any = Google.Protobuf.WellKnownTypes.Any;

var handler = new SocketsHttpHandler { UseProxy = false };
var headers = new Metadata();
var isEncrypted = args.Length > 2;
if (isEncrypted)
{
    // Trust the gateway's own certificate, and no other.
    var trusted = X509Certificate2.CreateFromPem(File.ReadAllText(args[1])).RawData;
    handler.SslOptions.RemoteCertificateValidationCallback =
        (_, shown, _, _) => shown is not null && shown.GetRawCertData().SequenceEqual(trusted);
    headers.Add("authorization", $"Bearer {File.ReadAllText(args[2]).Trim()}");
}
var address = $"{(isEncrypted ? "https" : "http")}://{args.FirstOrDefault("127.0.0.1:5700")}";
using var channel = GrpcChannel.ForAddress(address, new GrpcChannelOptions
{
    HttpHandler = handler,
    MaxReceiveMessageSize = 16_000_000,
    MaxReconnectBackoff = TimeSpan.FromSeconds(1),
});
var gateway = new Gateway.GatewayClient(channel);

var joined = Call(options => gateway.Join(new JoinRequest(), options));
var aside = (float)joined.Settings.Fields["aside"].NumberValue;
var asking = new ReceiveRequest { Session = joined.Session };
ulong published = 0;
while (true)
{
    var reply = Call(options => gateway.Receive(asking, options));
    foreach (var arrival in reply.Arrivals)
    {
        // Each answer keeps the envelope of what it answers, and so inherits its times.
        if (arrival.Message.TryUnpack<Skeleton>(out var pose))
        {
            for (var x = 0; x < pose.Positions.Count; x += 3) pose.Positions[x] += aside;
            if (pose.Root is not null) pose.Root.X += aside;
            pose.Body = $"{joined.Name}-{pose.Body}";
            Publish(pose);
        }
        else if (arrival.Message.TryUnpack<SkeletonLost>(out var lost))
        {
            lost.Body = $"{joined.Name}-{lost.Body}";
            Publish(lost);
        }
    }
    asking.Receipt = reply.Receipt;
}

void Publish(IMessage message)
{
    var request = new PublishRequest { Session = joined.Session, Number = ++published, Message = Any.Pack(message) };
    Call(options => gateway.Publish(request, options));
}

// Repeats a call until it gets through. The gateway sees to it that nothing happens twice.
TReply Call<TReply>(Func<CallOptions, TReply> method)
{
    while (true)
    {
        try
        {
            return method(new CallOptions(headers, DateTime.UtcNow.AddSeconds(10)));
        }
        catch (RpcException error) when (
            error.StatusCode is StatusCode.Unavailable or StatusCode.DeadlineExceeded or StatusCode.Cancelled)
        {
            Thread.Sleep(100);
        }
    }
}
