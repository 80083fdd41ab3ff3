// A shadow beside each body. Usage: shadow [ADDRESS [CERTIFICATE TOKEN_FILE]]
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "kinesync/v1/body.pb.h"
#include "kinesync/v1/gateway.grpc.pb.h"

using namespace kinesync::v1;
using namespace std::chrono_literals;

std::unique_ptr<Gateway::Stub> Connect(int argc, char** argv) {
  auto credentials = grpc::InsecureChannelCredentials();
  if (argc > 3) {
    grpc::SslCredentialsOptions trust;
    std::string token;
    std::getline(std::ifstream(argv[2]), trust.pem_root_certs, '\0');
    std::ifstream(argv[3]) >> token;
    credentials = grpc::CompositeChannelCredentials(grpc::SslCredentials(trust), grpc::AccessTokenCredentials(token));
  }
  grpc::ChannelArguments options;
  options.SetMaxReceiveMessageSize(16'000'000);
  options.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  options.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return Gateway::NewStub(grpc::CreateCustomChannel(argc > 1 ? argv[1] : "127.0.0.1:5700", credentials, options));
}

// Repeats a call until it gets through. The gateway sees to it that nothing happens twice.
template <typename Request, typename Reply>
Reply Call(Gateway::Stub& gateway, grpc::Status (Gateway::Stub::*method)(grpc::ClientContext*, const Request&, Reply*),
           const Request& request) {
  for (;; std::this_thread::sleep_for(100ms)) {
    grpc::ClientContext context;
    context.set_deadline(std::chrono::system_clock::now() + 10s);
    Reply reply;
    const grpc::Status status = (gateway.*method)(&context, request, &reply);
    if (status.ok()) return reply;
    const auto code = status.error_code();
    if (code != grpc::UNAVAILABLE && code != grpc::DEADLINE_EXCEEDED && code != grpc::CANCELLED) {
      std::cerr << "The gateway refused: " << status.error_message() << '\n';
      std::exit(1);
    }
  }
}

int main(int argc, char** argv) {
  const auto gateway = Connect(argc, argv);
  const JoinReply joined = Call(*gateway, &Gateway::Stub::Join, JoinRequest());
  const double aside = joined.settings().fields().at("aside").number_value();

  PublishRequest outgoing;
  outgoing.set_session(joined.session());
  // Each answer keeps the envelope of what it answers, and so inherits its times.
  const auto publish = [&](auto& message) {
    message.set_body(joined.name() + "-" + message.body());
    outgoing.set_number(outgoing.number() + 1);
    outgoing.mutable_message()->PackFrom(message);
    Call(*gateway, &Gateway::Stub::Publish, outgoing);
  };

  ReceiveRequest asking;
  asking.set_session(joined.session());
  for (;;) {
    const ReceiveReply reply = Call(*gateway, &Gateway::Stub::Receive, asking);
    for (const Arrival& arrival : reply.arrivals()) {
      if (Skeleton pose; arrival.message().UnpackTo(&pose)) {
        for (int x = 0; x < pose.positions_size(); x += 3) pose.set_positions(x, pose.positions(x) + aside);
        if (pose.has_root()) pose.mutable_root()->set_x(pose.root().x() + aside);
        publish(pose);
      } else if (SkeletonLost lost; arrival.message().UnpackTo(&lost)) {
        publish(lost);
      }
    }
    asking.set_receipt(reply.receipt());
  }
}
