from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

import dashboard.shell.downloads  # noqa: F401


def test_the_answer_with_a_file_outlasts_the_run_that_its_click_begins():
    answer, queue = ForwardMsg(backend_operation_response={"request_id": "1"}), ForwardMsgQueue()
    queue.enqueue(answer)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [answer]
