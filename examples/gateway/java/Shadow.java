// A shadow beside each body. Usage: Shadow [ADDRESS [CERTIFICATE TOKEN_FILE]]
import com.google.protobuf.Any;
import com.google.protobuf.Message;
import io.grpc.*;
import io.grpc.stub.MetadataUtils;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import kinesync.v1.*;
import kinesync.v1.Body.Skeleton;
import kinesync.v1.Body.SkeletonLost;
import kinesync.v1.GatewayGrpc.GatewayBlockingStub;

public class Shadow {
  static final Set<Status.Code> WORTH_REPEATING =
      Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.CANCELLED);

  final ManagedChannel channel;
  final GatewayBlockingStub gateway;
  final JoinReply joined;
  long published = 0;

  Shadow(String[] args) throws Exception {
    var credentials = InsecureChannelCredentials.create();
    var headers = new Metadata();
    if (args.length > 2) {
      credentials = TlsChannelCredentials.newBuilder().trustManager(new File(args[1])).build();
      var token = Files.readString(Path.of(args[2])).strip();
      headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
    }
    var address = args.length > 0 ? args[0] : "127.0.0.1:5700";
    channel = Grpc.newChannelBuilder(address, credentials).maxInboundMessageSize(16_000_000).build();
    gateway = GatewayGrpc.newBlockingStub(channel).withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    joined = call(stub -> stub.join(JoinRequest.getDefaultInstance()));
  }

  /** Repeats a call until it gets through. The gateway sees to it that nothing happens twice. */
  <Reply> Reply call(Function<GatewayBlockingStub, Reply> method) throws InterruptedException {
    for (; ; Thread.sleep(200), channel.resetConnectBackoff()) {
      try {
        return method.apply(gateway.withDeadlineAfter(10, TimeUnit.SECONDS));
      } catch (StatusRuntimeException error) {
        if (!WORTH_REPEATING.contains(error.getStatus().getCode())) throw error;
      }
    }
  }

  void publish(Message.Builder message) throws InterruptedException {
    var request = PublishRequest.newBuilder().setSession(joined.getSession()).setNumber(++published);
    request.setMessage(Any.pack(message.build()));
    call(stub -> stub.publish(request.build()));
  }

  /** Each answer keeps the envelope of what it answers, and so inherits its times. */
  void answer(Any message) throws Exception {
    var aside = (float) joined.getSettings().getFieldsOrThrow("aside").getNumberValue();
    if (message.is(Skeleton.class)) {
      var pose = message.unpack(Skeleton.class).toBuilder();
      for (int x = 0; x < pose.getPositionsCount(); x += 3) pose.setPositions(x, pose.getPositions(x) + aside);
      if (pose.hasRoot()) pose.getRootBuilder().setX(pose.getRoot().getX() + aside);
      publish(pose.setBody(joined.getName() + "-" + pose.getBody()));
    } else if (message.is(SkeletonLost.class)) {
      var lost = message.unpack(SkeletonLost.class).toBuilder();
      publish(lost.setBody(joined.getName() + "-" + lost.getBody()));
    }
  }

  public static void main(String[] args) throws Exception {
    var shadow = new Shadow(args);
    var asking = ReceiveRequest.newBuilder().setSession(shadow.joined.getSession());
    while (true) {
      var reply = shadow.call(stub -> stub.receive(asking.build()));
      for (var arrival : reply.getArrivalsList()) shadow.answer(arrival.getMessage());
      asking.setReceipt(reply.getReceipt());
    }
  }
}
