// A counter with a reset.
`define WIDTH 8
module counter (
  input clk,
  output reg [7:0] q
);
wire full = q == 8'hff;
reg [1:0] state, last;
always @(posedge clk) begin
  if (full) begin
    q <= 0;
  end else begin
    case (state)
      2'd0: q <= q + 1;
      default: begin last <= state; end
    endcase
  end
end
endmodule
