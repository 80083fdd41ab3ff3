cmake_minimum_required(VERSION 3.18)
project(shadow CXX)
set(CMAKE_CXX_STANDARD 17)

set(KINESYNC_PROTO "${CMAKE_CURRENT_SOURCE_DIR}/../../../proto" CACHE PATH "Kinesync's proto folder")
set(v1 "${CMAKE_CURRENT_BINARY_DIR}/kinesync/v1")

find_package(PkgConfig REQUIRED)
pkg_check_modules(GRPC REQUIRED IMPORTED_TARGET grpc++ protobuf)
find_program(PROTOC protoc REQUIRED)
find_program(GRPC_PLUGIN grpc_cpp_plugin REQUIRED)

# Add the files that hold the other messages you use, such as analysis or decision.
foreach(name gateway envelope body)
  list(APPEND protos "${KINESYNC_PROTO}/kinesync/v1/${name}.proto")
  list(APPEND generated "${v1}/${name}.pb.cc")
endforeach()
list(APPEND generated "${v1}/gateway.grpc.pb.cc")
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${PROTOC} -I "${KINESYNC_PROTO}" --cpp_out=. --grpc_out=. --plugin=protoc-gen-grpc=${GRPC_PLUGIN} ${protos}
  DEPENDS ${protos})

add_executable(shadow shadow.cc ${generated})
# These share gRPC's large headers, so compiling them as one halves the time.
set_target_properties(shadow PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(shadow.cc ${v1}/gateway.pb.cc ${v1}/gateway.grpc.pb.cc PROPERTIES UNITY_GROUP gateway)
target_include_directories(shadow PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(shadow PRIVATE PkgConfig::GRPC)
